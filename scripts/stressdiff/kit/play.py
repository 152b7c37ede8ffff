"""A play as pictures and sentences: a problem fills these in, the reports draw them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[int, int]  # row, column


@dataclass(frozen=True)
class Mark:
    """What one cell shows. The role picks its colour."""

    text: str
    role: Literal["plain", "lead", "piece", "idle"] = "plain"


@dataclass(frozen=True)
class Board:
    title: str
    rows: range
    columns: range
    marks: Mapping[Point, Mark]


@dataclass(frozen=True)
class Arrow:
    """A movement on a step's first board. `end` may lie off the board."""

    start: Point
    end: Point
    kind: Literal["move", "throw", "push", "blocked"]


@dataclass(frozen=True)
class Step:
    """One turn or move, and the boards after it."""

    boards: Sequence[Board]
    sentences: Sequence[str]
    arrows: Sequence[Arrow]


@dataclass(frozen=True)
class Play:
    """`steps` may be fewer than the input asks for, when the game ends early."""

    unit: str  # what a step is called: "turn", "move"
    start: Sequence[Board]
    steps: Sequence[Step]
    token_names: Sequence[str]  # what each token of the right output is: "santa 2"
