"""Runs a Python program: run_script.py COPY ORIGINAL FILE IMPORTS LIBRARY [ARGUMENT...]

With a LIBRARY it is a warm server with a new process for each case; with "" it runs once.
"""

from __future__ import annotations

import gc
import os
import sys

sys.path[0] = os.path.dirname(os.path.dirname(sys.path[0]))
from stressdiff.hosts.script import Script, close_down, finish_threads, serve
from stressdiff.hosts.tracebacks import print_them_in_c

del sys.path[0]


def main() -> None:
    copy, original, file, imports, library, *arguments = sys.argv[1:]
    script = Script(copy, original)
    if library:
        script.preload(imports)
    script.reach_own_modules()
    file = os.path.abspath(file)
    sys.argv = [file, *arguments]
    namespace = script.new_main(file)
    if not library:
        sys.exit(script.run(namespace))
    print_them_in_c()
    serve(library)
    status = script.run(namespace)
    # All of the interpreter's shutdown that a script can notice, and none of the rest.
    try:
        finish_threads()
        close_down(namespace)
        gc.collect()
        os._exit(status)
    finally:
        os._exit(120)  # as the interpreter does when it cannot flush


if __name__ == "__main__":
    this_module = sys.modules[__name__]  # kept alive, since the script takes its name
    main()
