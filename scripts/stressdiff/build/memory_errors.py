"""Reads the reports of ASan, UBSan and valgrind."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from stressdiff.model import Ending, RunResult
from stressdiff.text import as_text, short_path

SANITIZERS = "ASan and UBSan"
VALGRIND = "valgrind"
VALGRIND_STATUS = 97

_HEADLINES = (
    re.compile(r"runtime error: (?P<what>(?P<kind>[a-z ]+).*)"),
    re.compile(r"(?P<what>(?P<kind>Assertion) '.*' failed)"),  # from libstdc++'s own checks
    re.compile(r"ERROR: AddressSanitizer: (?P<what>(?P<kind>attempting [\w-]+|[\w-]+))"),
)
_VALGRIND_LINE = re.compile(r"(?m)^==\d+== (?P<what>(?!Thread \d|Warning)\S.*)")
_OBJECT = re.compile(r"is located (.+?)(?: defined in| \[0x|$)", re.M)


class MemoryFinding(NamedTuple):
    kind: str
    description: str  # the error, and the user's file and line where they are known


def find_memory_error(checker: str, run: RunResult, source: Path) -> MemoryFinding | None:
    if run.clean:
        return None
    report = as_text(run.stderr)
    if checker == VALGRIND:
        if (run.ending, run.code) != (Ending.EXITED, VALGRIND_STATUS):
            return None
        # A warm valgrind keeps no log, so its errors are all of one kind.
        headline, kind = _VALGRIND_LINE.search(report), VALGRIND
    else:
        headline = next(filter(None, (each.search(report) for each in _HEADLINES)), None)
        if not headline:
            return None
        kind = headline["kind"]
    if not headline:
        return MemoryFinding(kind, "valgrind found an error")
    what = headline["what"]
    report = report[report.rfind("\n", 0, headline.start()) + 1 :]
    if beside := _OBJECT.search(report):
        what += f", {beside[1]},"
    lines = [f"{what} at {place}" if (place := _users_place(report, source)) else what]
    if place := _users_place(report.partition("Uninitialised value was created")[2], source):
        lines.append(f"the value was created at {place}")
    return MemoryFinding(kind, "\n".join(lines))


def _users_place(report: str, source: Path) -> str | None:
    """The innermost line of the user's own file, or of a header beside it."""
    folder = re.escape(str(source.parent).rstrip("/"))
    place = re.search(rf"({re.escape(str(source))}|{folder}/[^/\n:]+\.h\w*):(\d+)", report)
    return f"{short_path(Path(place[1]))}:{place[2]}" if place else None
