"""How testlib and Kattis call validators and checkers, and what their exit statuses mean."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from stressdiff.model import FEEDBACK_FOLDER, RunResult

CHECKER_FILES = ("output", "input", "answer")  # These suit both: the first is also stdin.
INTERACTOR_FILES = ("", "input", "answer")


class Convention(NamedTuple):
    checker_arguments: tuple[str, ...]
    interactor_arguments: tuple[str, ...]
    accepted: int
    wrong: Container[int]
    objection: bytes  # A checker that writes this has not accepted, whatever its status.
    advice: str


# The statuses are testlib's _wa, _pe, _dirt, _points and _unexpected_eof. _pc(n) exits with n.
TESTLIB = Convention(
    ("input", "output", "answer"),
    ("input", "tout", "answer"),
    accepted=0,
    wrong=(1, 2, 4, 7, 8),
    objection=b"partially correct (",
    advice=(
        "A checker is called as `checker input output answer`. It reports a wrong answer by "
        'exiting with status 1: in Python, with sys.exit("why") or a failed assert.'
    ),
)
KATTIS = Convention(
    ("input", "answer", FEEDBACK_FOLDER),
    ("input", "answer", FEEDBACK_FOLDER),
    accepted=42,
    wrong=(43,),
    objection=b"\0nextpass.in\n",
    advice=(
        "A Kattis checker is called as `checker input answer feedback_dir/ < output`. It exits "
        "with status 42 to accept, and with 43 for a wrong answer."
    ),
)

_SCORE = re.compile(rb"(?m)^(?:partially correct \(|points )(\d+(?:\.\d+)?)")


def partial_score(check: RunResult) -> float | None:
    """The number of testlib's `quitf(_pc(n))` or `quitp(x)`."""
    found = _SCORE.search(check.stderr)
    return float(found[1]) if found else None


def checker_message(check: RunResult) -> bytes:
    """The side channel holds the feedback files, as native/scratch.h lays them out."""
    feedback = check.side.partition(b"\0judgemessage.txt\n")[2].partition(b"\0")[0]
    return (feedback + check.stderr).strip() or check.stdout.strip()
