"""The driver as a process of its own, forked so that each test is spared its imports."""

import os
import signal
import subprocess
import sys
import tempfile

from stressdiff.cli import main


def run_driver(words, folder, environment, stdin, timeout_s):
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        source.write(stdin)
        source.seek(0)
        sys.stdout.flush()
        child = os.fork()
        if child == 0:
            _become_driver(words, folder, environment, (source, out, err), timeout_s)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(words, status, out.read(), err.read())


def _become_driver(words, folder, environment, files, timeout_s):
    status = 99
    try:
        signal.alarm(timeout_s)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        for descriptor, file in enumerate(files):
            os.dup2(file.fileno(), descriptor)
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
        status = main(words)
    except SystemExit as stop:
        status = stop.code
    finally:
        sys.stdout.flush()
        os._exit(status)
