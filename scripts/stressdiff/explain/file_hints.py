"""Solutions that read or write a file where a judge gives them stdin and stdout."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from stressdiff.judge.judge import Judge
from stressdiff.model import INPUT_FILE, Failure, Request, RunResult

_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//.*|/\*[\s\S]*?\*/")
_STRING_OR_PYTHON_COMMENT = re.compile(rf"""#.*|'''[\s\S]*?'''|\"\"\"[\s\S]*?\"\"\"|({_STRING})""")
_OPENS = re.compile(
    r"(?P<call>\b(?:f?open(?:_s)?|freopen(?:_s)?|[io]?fstream\s+\w+|File\w*|Print(?:Stream|Writer)"
    rf"|Paths\.get|Path(?:\.of)?|\w+FileSync|create\w+Stream))\s*[({{][^;\n]*?(?P<name>{_STRING})(?P<rest>[^;\n]*)"
)
_WRITES = re.compile(r"""["'][wa][bt+]*["']|ofstream|Output|Writer|PrintStream|[wW]rite""")
_NOT_FOUND = re.compile(rb"FileNotFound|NoSuchFile|ENOENT|No such file")
_OTHER_STDIN_NAME = ".stdin"


def input_file_warning(judge: Judge, source: str, text: bytes) -> str:
    """Tried, not guessed: the line may be commented out, or behind an #ifdef."""
    solution = judge.solution
    if INPUT_FILE not in _without_comments(judge, source):
        return ""
    limits = solution.role.limits._replace(time_s=min(solution.role.limits.time_s, 1.0))
    usual = solution.run_fresh(Request(text), limits)
    if _alike(usual, solution.run_fresh(Request(text, stdin_name=_OTHER_STDIN_NAME), limits)):
        return ""
    return (
        f"your solution reads {INPUT_FILE}. That works here, but a judge will not have the file: "
        "remove the line before you submit"
    )


def other_file_hint(judge: Judge, source: str, failure: Failure) -> str:
    for match in _OPENS.finditer(_without_comments(judge, source)):
        name = match["name"][1:-1]
        if PurePosixPath(name) == PurePosixPath(INPUT_FILE) or name.startswith("/dev/"):
            continue
        if _WRITES.search(match["call"] + match["rest"]):
            if failure.run.clean and not failure.run.stdout.strip() and "." in name:
                return (
                    f"Your solution printed nothing and opens {name} for writing. That is the "
                    "likely cause: a judge reads only stdout."
                )
        elif re.search(r"[./\\]", name) and _is_missed(judge, failure, name):
            return (
                f"The cause: your solution reads the file {name}, which is not there, on a judge "
                "either. Read stdin instead."
            )
    return ""


def _is_missed(judge: Judge, failure: Failure, name: str) -> bool:
    """The error names the file, or, for C and C++, it is opened in place of reading stdin."""
    name = name.replace("\\\\", "\\")
    if name.encode() in failure.run.stderr.replace(b"\\\\", b"\\") and not failure.run.clean:
        return bool(_NOT_FOUND.search(failure.run.stderr))
    program = judge.solution.role.program
    compiled_in = (
        program.language.native and name.encode() in Path(program.command[-1]).read_bytes()
    )
    return compiled_in and not _reads_stdin(judge, failure)


def _reads_stdin(judge: Judge, failure: Failure) -> bool:
    """A run that is the same with no input, or never the same, did not read the case."""
    limits = judge.solution.role.limits._replace(time_s=1.0)
    without, again = (
        judge.solution.run_fresh(Request(text), limits) for text in (b"", failure.input)
    )
    return _alike(again, failure.run) and not _alike(without, failure.run)


def _alike(one: RunResult, other: RunResult) -> bool:
    return (one.ending, one.code, one.stdout) == (other.ending, other.code, other.stdout)


def _without_comments(judge: Judge, source: str) -> str:
    python = judge.solution.role.program.language.name == "Python"
    pattern = _STRING_OR_PYTHON_COMMENT if python else _STRING_OR_COMMENT
    return pattern.sub(lambda match: match[1] or "", source)
