"""The commands that judge a solution: run, repro, shrink and memcheck."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence

from stressdiff.build.tools import Tools
from stressdiff.cli.arguments import user_path
from stressdiff.cli.choose import choose_problems
from stressdiff.findings import Result
from stressdiff.model import CannotJudge
from stressdiff.problem import OWN_PROBLEM, make_problem
from stressdiff.report.reporter import Reporter
from stressdiff.settings import Settings
from stressdiff.workflow.hunt import Hunt
from stressdiff.workflow.inputs import read_input
from stressdiff.workflow.stage import Stage
from stressdiff.workspace import open_workspace

PASSED, FAILED, NOT_JUDGED, INTERRUPTED = 0, 1, 2, 130


def test_problems(command: str, words: Sequence[str], settings: Settings, *, as_json: bool) -> int:
    words, file = list(words), None
    if command == "shrink":
        if not words:
            raise CannotJudge("shrink needs the input's file, or - for stdin (INPUT= with make)")
        file = words.pop()
    if len(words) > 1:
        raise CannotJudge(
            f"{command} takes one problem, but got {words[1]!r} too. A solution goes after "
            "--solution"
        )
    if command == "repro" and settings.seed is None:
        raise CannotJudge("repro needs --seed (SEED= with make)")
    statuses = set()
    for index, name in enumerate(choose_problems(command, words[0] if words else None, settings)):
        if index and not as_json:
            print()
        result = Result(name or OWN_PROBLEM)
        reporter = Reporter(result, settings, as_json=as_json)
        _test(command, name, file, settings, result, reporter)
        reporter.finish()
        if result.interrupted:
            return INTERRUPTED
        statuses.add(result.status)
    return FAILED if "fail" in statuses else NOT_JUDGED if "error" in statuses else PASSED


def _test(
    command: str,
    name: str | None,
    file: str | None,
    settings: Settings,
    result: Result,
    reporter: Reporter,
) -> None:
    started = time.monotonic()
    try:
        problem = make_problem(name, settings)
        result.problem = problem.name
        if file is None and not (problem.bundled or settings.gen):
            raise CannotJudge("a problem of your own needs --gen (GEN= with make)")
        path = None if file in (None, "-") else user_path(str(file))
        text = b"" if file is None else read_input(path, problem.bundled)
        with open_workspace() as workspace:
            hunt = Hunt(Stage(Tools(workspace), problem, settings, result.note), result, reporter)
            if command == "shrink":
                hunt.shrink(text, path)
            else:
                {"run": hunt.run, "repro": hunt.repro, "memcheck": hunt.memcheck}[command]()
    except Exception as error:
        result.error = describe_error(error)
        if result.finding:
            result.note(f"stopped early: {result.error}")
    except KeyboardInterrupt:
        result.interrupted = True
    result.seconds = time.monotonic() - started


def describe_error(error: Exception) -> str:
    """Even for a bug of ours, since Python's own exit status, 1, would blame the solution."""
    if isinstance(error, CannotJudge):
        return str(error)
    if os.environ.get("STRESSDIFF_DEBUG"):
        raise error
    if isinstance(error, OSError):
        return f"{error.strerror or error}" + (f": {error.filename}" if error.filename else "")
    return f"internal error, not your solution's fault (STRESSDIFF_DEBUG=1 says more): {error!r}"
