"""A walk of the cube, its limits and its layout."""

from __future__ import annotations

from typing import NamedTuple

from stressdiff.kit.play import Point

MAX_SIDE = 20
MAX_MOVES = 1000
MAX_VALUE = 9

EAST, WEST, NORTH, SOUTH = 1, 2, 3, 4
STEPS = {EAST: (0, 1), WEST: (0, -1), NORTH: (-1, 0), SOUTH: (1, 0)}


class Walk(NamedTuple):
    grid: tuple[tuple[int, ...], ...]
    start: Point
    moves: tuple[int, ...]

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def columns(self) -> int:
        return len(self.grid[0])


def write(walk: Walk) -> str:
    header = (walk.rows, walk.columns, *walk.start, len(walk.moves))
    return "".join(" ".join(map(str, line)) + "\n" for line in (header, *walk.grid, walk.moves))


def describe(walk: Walk) -> str:
    return f"N={walk.rows}, M={walk.columns}, K={len(walk.moves)}"
