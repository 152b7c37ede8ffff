"""Programs that read or write a file where a judge gives them stdin and stdout."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from stressdiff.build.scan import opened_files
from stressdiff.model import HIDDEN_INPUT_FILE, INPUT_FILE, Failure, Request, RunResult
from stressdiff.run.actor import Actor, Role

_NOT_FOUND = re.compile(rb"FileNotFound|NoSuchFile|ENOENT|No such file")
_PROBE_S = 1.0


def input_file_warning(solution: Actor, text: bytes) -> str:
    """Tried, not guessed: the line may be behind an #ifdef or a test for the file."""
    if INPUT_FILE not in solution.role.program.code:
        return ""
    without = _probe(solution, Request(text, stdin_name=HIDDEN_INPUT_FILE))
    if _alike(_probe(solution, Request(text)), without):
        return ""
    return (
        f"your solution reads {INPUT_FILE}. That works here, but a judge will not have the file: "
        "remove the line before you submit"
    )


def output_file(role: Role) -> str | None:
    return next((each.name for each in opened_files(role.program.code) if each.for_writing), None)


def other_file_hint(solution: Actor, failure: Failure) -> str:
    role = solution.role
    for name, for_writing in opened_files(role.program.code):
        provided = PurePosixPath(name) == PurePosixPath(INPUT_FILE) and not role.hides_input_file
        if not (for_writing or provided) and _is_missed(solution, failure, name):
            return (
                f"The cause: your solution reads the file {name}, which a judge will not have "
                "either. Read stdin instead."
            )
    silent = failure.run.clean and not failure.run.stdout.strip()
    if silent and (written := output_file(role)) and _ignores_stdin(solution, failure):
        return (
            f"Your solution printed nothing and opens {written} for writing. That is the likely "
            "cause: a judge reads only stdout."
        )
    return ""


def _is_missed(solution: Actor, failure: Failure, name: str) -> bool:
    """The error names the file, or, for C and C++, it is opened in place of reading stdin."""
    if name.encode() in failure.run.stderr.replace(b"\\\\", b"\\") and not failure.run.clean:
        return bool(_NOT_FOUND.search(failure.run.stderr))
    program = solution.role.program
    in_binary = program.language.native and name.encode() in Path(program.command[-1]).read_bytes()
    return in_binary and _ignores_stdin(solution, failure)


def _ignores_stdin(solution: Actor, failure: Failure) -> bool:
    """Its output is the same with no input, or never the same twice."""
    without, again = (_probe(solution, Request(text)) for text in (b"", failure.input))
    return without.stdout == failure.run.stdout or not _alike(again, failure.run)


def _probe(solution: Actor, request: Request) -> RunResult:
    limits = solution.role.limits
    return solution.run_fresh(request, limits._replace(time_s=min(limits.time_s, _PROBE_S)))


def _alike(one: RunResult, other: RunResult) -> bool:
    return (one.ending, one.code, one.stdout) == (other.ending, other.code, other.stdout)
