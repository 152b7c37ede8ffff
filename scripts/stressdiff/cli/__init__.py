"""The entry point: arguments in, an exit status out, and never a traceback."""

from __future__ import annotations

import io
import json
import os
import resource
import signal
import sys
from collections.abc import Sequence

from stressdiff.cli.arguments import COMMANDS, make_parser, parse
from stressdiff.cli.showing import list_problems, print_input, show_trace
from stressdiff.cli.testing import INTERRUPTED, NOT_JUDGED, PASSED, describe_error, test_problems
from stressdiff.model import CannotJudge
from stressdiff.problem import INSTALLED, unknown
from stressdiff.text import printable
from stressdiff.workspace import interrupt_once

_WANTED_OPEN_FILES = 8192  # Each of a worker's servers takes four.


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _prepare_process()
    try:
        status = _dispatch(argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except Exception as error:
        message = describe_error(error)
    if "--json" in argv:
        print(
            json.dumps(
                {"problem": None, "status": "error", "cases": 0, "seconds": 0.0, "message": message}
            )
        )
    print(printable(f"stressdiff: {message}"), file=sys.stderr)
    return NOT_JUDGED


def run_generator(problem: str, argv: Sequence[str]) -> int:
    """For `python3 gen/PROBLEM SEED [PROFILE]`; the flags of `gen` work too."""
    if argv and not argv[0].startswith("-"):
        argv = [word for pair in zip(("--seed", "--profile"), argv) for word in pair]
    return main(["gen", problem, *argv])


def _dispatch(argv: Sequence[str]) -> int:
    parsed, settings = parse(argv)
    if not parsed.words:
        make_parser().print_help(sys.stderr)
        raise CannotJudge("a command is needed")
    command, *words = parsed.words
    if command not in COMMANDS:
        raise unknown("command", command, list(COMMANDS))
    if command == "list":
        list_problems(as_json=parsed.json)
    elif command == "gen":
        print_input(words, settings, as_json=parsed.json)
    elif command == "trace":
        show_trace(words, parsed.html, as_json=parsed.json)
    else:
        return test_problems(command, words, settings, as_json=parsed.json)
    return PASSED


def _prepare_process() -> None:
    sys.dont_write_bytecode |= INSTALLED
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    interrupt_once()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _WANTED_OPEN_FILES:
        wanted = _WANTED_OPEN_FILES if hard < 0 else min(_WANTED_OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
