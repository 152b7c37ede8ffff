"""Reads the reports of ASan, UBSan and valgrind."""

from __future__ import annotations

import re
from typing import NamedTuple

from stressdiff.model import Ending, RunResult
from stressdiff.text import as_text

SANITIZERS = "ASan and UBSan"
VALGRIND = "valgrind"
VALGRIND_STATUS = 97

_HEADLINES = (
    re.compile(r"runtime error: (?P<what>(?P<kind>[a-z ]+).*)"),
    re.compile(r"(?P<what>(?P<kind>Assertion) '.*' failed)"),  # from libstdc++'s own checks
    re.compile(r"ERROR: AddressSanitizer: (?P<what>(?P<kind>attempting [\w-]+|[\w-]+))"),
)
_VALGRIND_LINE = re.compile(r"(?m)^==\d+== (?P<what>(?!Thread \d|Warning)\S.*)")
_PLACES = re.compile(
    r"(?m)^(?:(?P<ubsan>[^\n]+?:\d+)(?::\d+)?: runtime error"
    r"|\s*#\d+ 0x\w+ in (?:.*?\)(?: const)?|\S+) (?P<asan>[^\n]+?:\d+)(?::\d+)?$"
    r"|==\d+==\s+(?:at|by) 0x\w+: .*? \((?P<valgrind>/[^\n]+:\d+)\)$)"
)
_LIBRARY = re.compile(
    r"^(/usr/|/Library/|/Applications/)|libsanitizer|sysdeps/|/(csu|libio|nptl|stdlib|assert|stdio-common|coregrind|shared)/[\w.-]+:"
)
_OBJECT = re.compile(r"is located (.+?)(?: defined in| \[0x|$)", re.M)


class MemoryFinding(NamedTuple):
    kind: str
    description: str  # the error, and the user's file and line where they are known


def find_memory_error(watcher: str, run: RunResult) -> MemoryFinding | None:
    if run.clean:
        return None
    report = as_text(run.stderr)
    if watcher == VALGRIND:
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
        what += f", {beside[1]}"
    lines = [f"{what} at {place}" if (place := _users_place(report)) else what]
    if place := _users_place(report.partition("Uninitialised value was created")[2]):
        lines.append(f"the value was created at {place}")
    return MemoryFinding(kind, "\n".join(lines))


def _users_place(report: str) -> str | None:
    places = (match[match.lastgroup or 0] for match in _PLACES.finditer(report))
    return next((place for place in places if not _LIBRARY.search(place)), None)
