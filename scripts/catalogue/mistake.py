"""One entry of the catalogue."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

CORRECT = Path(__file__).parent / "correct"


def edited(source: str, edits: Mapping[str, str]) -> str:
    for old, new in edits.items():
        if source.count(old) != 1:
            raise ValueError(f"{old!r} occurs {source.count(old)} times, not once")
        source = source.replace(old, new)
    return source


class Mistake(NamedTuple):
    problem: str
    name: str
    # The least size known to fail, as the problem's format.txt measures it. None for a program
    # that is only slow, since then it depends on the machine.
    smallest: int | None
    rule: str  # the events that point at the broken rule, if it is one rule; a regular expression
    edits: Mapping[str, str]

    def source(self) -> str:
        return edited((CORRECT / f"{self.problem}.py").read_text(encoding="utf-8"), self.edits)

    def write(self, folder: Path) -> Path:
        path = folder / f"{self.name}.py"
        path.write_text(self.source(), encoding="utf-8")
        return path
