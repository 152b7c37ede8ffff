"""Kinds of walk. A value must ride the cube to the top to be seen, so most are long.

A profile and a seed name one input for good: to change a profile, add one under a new name.
"""

from __future__ import annotations

from collections.abc import Sequence

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Profile
from stressdiff.kit.play import Point
from stressdiff.kit.rng import Rng

MAX_SIDE = 20
MAX_MOVES = 1000
MAX_VALUE = 9

EAST, WEST, NORTH, SOUTH = 1, 2, 3, 4
STEPS = {EAST: (0, 1), WEST: (0, -1), NORTH: (-1, 0), SOUTH: (1, 0)}
_DIRECTIONS = tuple(STEPS)


def random_walk(
    rng: Rng,
    shape: Point,
    count: int,
    *,
    filled: float,
    blocked: float,
    straight: float = 0.0,
    start: Point | None = None,
    values: Sequence[int] = range(1, MAX_VALUE + 1),
) -> Case:
    """The chances: that a cell is not 0, that a move into a wall is kept, that a move repeats."""
    rows, columns = shape
    start = start or (rng.between(0, rows - 1), rng.between(0, columns - 1))
    grid = [[rng.pick(values) * rng.chance(filled) for _ in range(columns)] for _ in range(rows)]
    grid[start[0]][start[1]] = 0
    row, column = start
    moves: list[int] = []
    while len(moves) < count:
        move = moves[-1] if moves and straight and rng.chance(straight) else rng.pick(_DIRECTIONS)
        down, right = STEPS[move]
        if 0 <= row + down < rows and 0 <= column + right < columns:
            row, column = row + down, column + right
        elif rows * columns > 1 and not rng.chance(blocked):
            continue
        moves.append(move)
    cells = tuple(map(tuple, grid))
    return Case(N=rows, M=columns, x=start[0], y=start[1], K=count, cell=cells, move=tuple(moves))


def _shape(rng: Rng, least: int, most: int) -> Point:
    return rng.between(least, most), rng.between(least, most)


def _tiny(rng: Rng) -> Case:
    return random_walk(rng, _shape(rng, 1, 3), rng.between(1, 12), filled=0.8, blocked=0.4)


def _dense(rng: Rng) -> Case:
    return random_walk(rng, _shape(rng, 2, 4), rng.between(20, 80), filled=1.0, blocked=0.05)


def _sparse(rng: Rng) -> Case:
    values = rng.pick((range(1, 3), range(1, MAX_VALUE + 1)))
    shape, count = _shape(rng, 2, 6), rng.between(30, 150)
    return random_walk(rng, shape, count, filled=0.3, blocked=0.1, values=values)


def _walls(rng: Rng) -> Case:
    rows, columns = shape = _shape(rng, 2, rng.pick((5, MAX_SIDE)))
    corner = rng.pick((0, rows - 1)), rng.pick((0, columns - 1))
    count = rng.between(10, 150)
    return random_walk(rng, shape, count, filled=0.8, blocked=0.7, straight=0.75, start=corner)


def _thin(rng: Rng) -> Case:
    short, long = rng.between(1, 2), rng.between(3, MAX_SIDE)
    shape = rng.pick(((short, long), (long, short)))
    return random_walk(rng, shape, rng.between(5, 100), filled=0.8, blocked=0.4, straight=0.4)


def _long(rng: Rng) -> Case:
    shape, count = _shape(rng, 3, 10), rng.between(300, MAX_MOVES)
    return random_walk(rng, shape, count, filled=0.9, blocked=0.0)


def _uniform(rng: Rng) -> Case:
    shape, count = _shape(rng, 1, MAX_SIDE), rng.between(1, MAX_MOVES)
    return random_walk(rng, shape, count, filled=0.9, blocked=1.0)


def _limits(rng: Rng) -> Case:
    rows, columns = shape = rng.near_limit(1, MAX_SIDE), rng.near_limit(1, MAX_SIDE)
    return random_walk(
        rng,
        shape,
        rng.near_limit(1, MAX_MOVES),
        filled=rng.pick((0.0, 0.5, 0.9, 1.0, 1.0)),
        blocked=0.5,
        straight=0.6,
        start=(rng.near_limit(0, rows - 1), rng.near_limit(0, columns - 1)),
        values=(1, 2, MAX_VALUE - 1, MAX_VALUE),
    )


PROFILES = {
    "tiny": Profile("up to 3 by 3 and 12 moves", _tiny),
    "dense": Profile("a small full grid, crossed again and again", _dense),
    "sparse": Profile("mostly zeros and repeated values, so the cube writes on cells", _sparse),
    "walls": Profile("straight runs from a corner, far across the grid and into its walls", _walls),
    "thin": Profile("one or two rows, or columns", _thin),
    "long": Profile("300 moves or more, none of them blocked", _long),
    "uniform": Profile("every value uniform over its limits", _uniform),
    "limits": Profile("every value at or next to a limit", _limits),
}
ROTATION = ("dense", "tiny", "walls", "sparse", "thin", "limits", "dense", "uniform", "long")
