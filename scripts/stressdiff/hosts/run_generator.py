"""Runs a generator for many seeds: run_generator.py COPY ORIGINAL FILE IMPORTS LIBRARY

A fork costs more than a small case does, so one child serves a whole batch. Stdin is a marshalled
(jobs, arguments), where a job is (seed, whether to record, plan). Each job's output is
followed by SEPARATOR, its marshalled draws, and SEPARATOR again.
"""

from __future__ import annotations

import contextlib
import itertools
import marshal
import os
import random
import sys
import time

sys.path[0] = os.path.dirname(os.path.dirname(sys.path[0]))
from stressdiff.hosts import MARSHAL_VERSION, SEPARATOR
from stressdiff.hosts.script import Script, close_down, finish_threads, serve
from stressdiff.hosts.tape import Tape

del sys.path[0]

LAST_START_S = 0.1


class Seeder:
    """Gives a script that asks for an arbitrary seed one that comes from the case's."""

    def __init__(self) -> None:
        self._spare_seeds = itertools.count()
        self._seed_module = random.seed
        # Asked for now, since numpy imports it on first use, which would be in every child.
        self._numpy_random = getattr(sys.modules.get("numpy"), "random", None)
        usual_seed = random.Random.seed

        def seed(instance: random.Random, a: int | None = None, version: int = 2) -> None:
            usual_seed(instance, next(self._spare_seeds) if a is None else a, version)

        random.Random.seed = seed  # type: ignore[assignment, method-assign]
        random.seed = seed.__get__(random._inst)

    def start(self, seed: int) -> None:
        self._spare_seeds = itertools.count(seed, 1 << 64)
        self._seed_module(seed)
        if self._numpy_random:
            self._numpy_random.seed(seed % (1 << 32))


def run_once(script: Script, stdout_fd: int) -> tuple[int, bool]:
    """Returns the exit status, and whether this process can run the script again."""
    known_modules = len(sys.modules)
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    namespace = script.new_main(script.original)
    status = script.run(namespace)
    threading = sys.modules.get("threading")
    threaded = bool(threading and threading.active_count() > 1)
    if threaded:
        finish_threads()
    close_down(namespace)
    os.dup2(stdout_fd, 1)  # A script may have closed it.

    own_folder = os.path.join(os.path.dirname(script.original), "")
    for name in list(sys.modules)[known_modules:] if len(sys.modules) > known_modules else ():
        file = getattr(sys.modules[name], "__file__", None) or ""
        if file.startswith(own_folder) and "-packages" not in file:
            del sys.modules[name]
    return status, not threaded


def run_jobs(script: Script, seeder: Seeder) -> int:
    jobs, arguments = marshal.loads(sys.stdin.buffer.read())
    stdout_fd = os.dup(1)
    last_start = time.monotonic() + LAST_START_S
    for seed, record, plan in jobs:
        sys.argv = [script.original, *(word.replace("{seed}", str(seed)) for word in arguments)]
        seeder.start(seed)
        with Tape(plan) if record else contextlib.nullcontext() as tape:
            status, reusable = run_once(script, stdout_fd)
        if status:
            return status
        draws = marshal.dumps(tape.draws if tape else None, MARSHAL_VERSION)
        os.write(1, SEPARATOR + draws + SEPARATOR)
        if not reusable or time.monotonic() > last_start:
            break
    return 0


def main() -> None:
    copy, original, _, imports, library = sys.argv[1:]
    script = Script(copy, original)
    script.preload(imports)
    script.reach_own_modules()
    seeder = Seeder()
    if library:
        serve(library)
    status = 1  # also for a tape's Overrun, which is no Exception
    try:
        status = run_jobs(script, seeder)
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        sys.stderr.flush()
        os._exit(status)


if __name__ == "__main__":
    this_module = sys.modules[__name__]  # kept alive, since the script takes its name
    main()
