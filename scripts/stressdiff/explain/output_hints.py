"""Wrong answers in which the answer itself is right."""

from __future__ import annotations

import re
from collections.abc import Sequence

from stressdiff.model import Failure, Verdict

_NUMBER = re.compile(rb"-?\d+")


def output_hint(failures: Sequence[Failure]) -> str:
    """A hint must hold for every failure given, since in a tiny one it may hold by chance."""
    if any(failure.verdict is not Verdict.WRONG_ANSWER or failure.summary for failure in failures):
        return ""
    pairs = [(failure.expected, failure.run.stdout) for failure in failures]
    if all(expected.split() == actual.split() for expected, actual in pairs):
        return "Only the white space differs, which counts with --exact."
    if all(expected.split() == _NUMBER.findall(actual) != [] for expected, actual in pairs):
        return (
            "The numbers are right, but other text is printed with them, such as a list's "
            "brackets or a debug print."
        )
    if all(_is_among_extra(expected, actual) for expected, actual in pairs):
        return (
            "The right answer is there, among extra output. Is a debug print left in, or a line "
            "printed where none is due?"
        )
    return ""


def _is_among_extra(expected: bytes, actual: bytes) -> bool:
    wanted, given = expected.split(), actual.split()
    if len(given) <= len(wanted):
        return False
    if wanted in (given[: len(wanted)], given[len(given) - len(wanted) :]):
        return True
    lines = (line.split() for line in actual.splitlines())
    return all(line.split() in lines for line in expected.splitlines() if line.strip())
