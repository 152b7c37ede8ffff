"""How testlib and Kattis call validators and checkers, and what their exit statuses mean."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from stressdiff.build.program import Language
from stressdiff.model import Ending, Request, RunResult
from stressdiff.run.runner import FEEDBACK_FOLDER
from stressdiff.text import as_text


class Convention(NamedTuple):
    checker_arguments: tuple[str, ...]
    accepted: int
    wrong: Container[int]
    invalid: Container[int]

    def checker_says(self, run: RunResult, language: Language) -> bool | None:
        """None if it failed. An uncaught exception exits with 1 too, but is no verdict."""
        if run.ending is not Ending.EXITED:
            return None
        if run.code == self.accepted:
            return True
        crashed = re.search(language.uncaught, as_text(run.stderr))
        return False if run.code in self.wrong and not crashed else None

    def validator_says(self, run: RunResult) -> bool | None:
        if run.ending is not Ending.EXITED:
            return None
        if run.code == self.accepted:
            return True
        return False if run.code in self.invalid else None


TESTLIB = Convention(("input", "output", "answer"), 0, wrong=(1, 2), invalid=range(1, 256))
KATTIS = Convention(("input", "answer", FEEDBACK_FOLDER), 42, wrong=(43,), invalid=(43,))
KATTIS_MESSAGE_FILE = "judgemessage.txt"


def checker_request(text: bytes, output: bytes, answer: bytes) -> Request:
    """Suits both: the output is stdin, and also a file."""
    return Request(output, stdin_name="output", other_files=(("input", text), ("answer", answer)))
