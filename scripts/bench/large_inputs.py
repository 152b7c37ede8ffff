"""Random inputs of given sizes, beyond the contest's limits, for the benchmark and the tests."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable


def _text(lines: Iterable[Iterable[int]]) -> str:
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def _cells(rng: random.Random, side: int, count: int) -> list[tuple[int, int]]:
    return [(index // side + 1, index % side + 1) for index in rng.sample(range(side**2), count)]


def cube(rows: int, columns: int, moves: int) -> str:
    rng = random.Random(1)
    grid = [rng.choices(range(10), k=columns) for _ in range(rows)]
    grid[-1][-1] = 0
    header = rows, columns, rows - 1, columns - 1, moves
    return _text([header, *grid, rng.choices(range(1, 5), k=moves)])


def rudolph(side: int, turns: int, santas: int, rudolph_power: int, santa_power: int) -> str:
    rng = random.Random(1)
    start, *cells = _cells(rng, side, santas + 1)
    ids = rng.sample(range(1, santas + 1), santas)
    lines = [(number, *cell) for number, cell in zip(ids, cells)]
    return _text([(side, turns, santas, rudolph_power, santa_power), start, *lines])


def knights(side: int, count: int, orders: int, health: int) -> str:
    """Each knight fills, or nearly fills, one tile of a block in the middle, so that they touch."""
    rng = random.Random(1)
    tiles_across = math.isqrt(count - 1) + 1
    tile = max(1, side * 3 // 4 // tiles_across)
    margin = (side - tile * tiles_across) // 2
    lines = [
        (
            *(margin + 1 + (line - 1) * tile for line in place),
            *(rng.randint(max(1, tile - 1), tile) for _ in place),
            rng.randint(1, health),
        )
        for place in _cells(rng, tiles_across, count)
    ]
    grid = [rng.choices((0, 1), k=side) for _ in range(side)]
    moves = [(rng.randint(1, count), rng.randrange(4)) for _ in range(orders)]
    return _text([(side, count, orders), *grid, *lines, *moves])


def turret(rows: int, columns: int, turns: int, power: int) -> str:
    rng = random.Random(1)
    grid = [rng.choices(range(1, power + 1), k=columns) for _ in range(rows)]
    return _text([(rows, columns, turns), *grid])


def maze(side: int, runners: int, seconds: int) -> str:
    """Walls everywhere, so that the runners stay in."""
    rng = random.Random(1)
    grid = [rng.choices(range(1, 10), k=side) for _ in range(side)]
    cells = _cells(rng, side, runners + 1)
    for row, column in cells:
        grid[row - 1][column - 1] = 0
    return _text([(side, runners, seconds), *grid, *cells])


# Every size at ten times the contest's limit.
TENFOLD: dict[str, Callable[[], str]] = {
    "rudolph": lambda: rudolph(500, 10_000, 300, 2, 3),
    "cube": lambda: cube(200, 200, 10_000),
    "knights": lambda: knights(400, 300, 1000, 1000),
    "turret": lambda: turret(100, 100, 10_000, 50_000),
    "maze": lambda: maze(100, 100, 1000),
}
