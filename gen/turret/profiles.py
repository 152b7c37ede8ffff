"""Kinds of battle, each aimed at mistakes that the others seldom show.

Only the greatest power reaches the answer, and a turret that is never hit hides all that happened
to the rest. So powers lie close together, and games last until most turrets have been hit.
"""

from __future__ import annotations

from collections.abc import Callable

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Profile
from stressdiff.kit.grid import cells_of, grid_of
from stressdiff.kit.play import Point
from stressdiff.kit.rng import Rng

MIN_SIDE, MAX_SIDE, MAX_TURNS, MAX_POWER = 4, 10, 1000, 5000


def _sides(rng: Rng, most: int) -> Point:
    return rng.between(MIN_SIDE, most), rng.between(MIN_SIDE, most)


def game_of(rng: Rng, sides: Point, percent: int, turns: int, power: Callable[[], int]) -> Case:
    """That percentage of the turrets is unbroken, and at least two are."""
    cells = rng.shuffled(cells_of(1, 1, *sides))
    unbroken = set(cells[: max(2, len(cells) * percent // 100)])
    grid = grid_of(*sides, lambda cell: power() if cell in unbroken else 0)
    return Case(N=sides[0], M=sides[1], K=turns, power=grid)


def _tiny(rng: Rng) -> Case:
    most = rng.pick((3, 30, 99))
    percent = rng.between(10, 50)
    return game_of(rng, _sides(rng, 5), percent, rng.between(1, 6), lambda: rng.between(1, most))


def _lasers(rng: Rng) -> Case:
    sides, turns = _sides(rng, 7), rng.between(5, 60)
    return game_of(rng, sides, rng.between(65, 100), turns, lambda: rng.between(1, 300))


def _shells(rng: Rng) -> Case:
    sides, turns = _sides(rng, 7), rng.between(5, 40)
    return game_of(rng, sides, rng.between(25, 50), turns, lambda: rng.between(1, 400))


def _ties(rng: Rng) -> Case:
    """An attacker gains N + M while the idle gain 1, so he draws level with those N + M - 1 up."""
    sides = _sides(rng, 7)
    least = rng.pick((1, rng.between(1, 30), rng.between(1, 300)))
    levels = (least, least, least + 1, least + sum(sides) - 1, least + sum(sides) - 2)
    strong = least + rng.between(0, 200)
    choices = (*levels, *[strong] * rng.between(0, 5))
    return game_of(rng, sides, rng.between(20, 90), rng.between(3, 40), lambda: rng.pick(choices))


def _corridor(rng: Rng, rows: int, columns: int) -> list[Point]:
    """A random walk that never comes next to itself, so that it is the only path along it."""

    def around(cell: Point) -> list[Point]:
        steps = (0, 1), (1, 0), (0, -1), (-1, 0)
        return [((cell[0] + r - 1) % rows + 1, (cell[1] + c - 1) % columns + 1) for r, c in steps]

    path = [(rng.between(1, rows), rng.between(1, columns))]
    closed = set(path)
    while choices := [cell for cell in around(path[-1]) if cell not in closed]:
        closed.update(choices)
        path.append(rng.pick(choices))
    return path


def _winding(rng: Rng) -> Case:
    """The weakest turret is at one end of a corridor, and the strongest at the other."""
    rows, columns = rng.between(8, MAX_SIDE), rng.between(8, MAX_SIDE)
    path = max((_corridor(rng, rows, columns) for _ in range(8)), key=len)
    powers = {cell: rng.between(90, 99) for cell in path} | {path[0]: 1, path[-1]: 100}
    grid = grid_of(rows, columns, lambda cell: powers.get(cell, 0))
    return Case(N=rows, M=columns, K=rng.between(1, 10), power=grid)


def _strong(rng: Rng) -> Case:
    """Often few turrets: with none grazed on the way, even the weakest soon passes 5,000."""
    least = MAX_POWER - rng.between(0, 3)
    sides, percent, turns = _sides(rng, 8), rng.between(10, rng.pick((25, 70))), rng.between(2, 20)
    return game_of(rng, sides, percent, turns, lambda: rng.between(least, MAX_POWER))


def _long(rng: Rng) -> Case:
    """Many weak turrets share the attacks, so that the strong ones wear down slowly."""

    def power() -> int:
        return rng.between(1, 50) if rng.chance(0.3) else rng.between(4000, MAX_POWER)

    turns = rng.pick((rng.between(100, MAX_TURNS), MAX_TURNS - 1, MAX_TURNS))
    return game_of(rng, _sides(rng, MAX_SIDE), rng.between(40, 100), turns, power)


def _uniform(rng: Rng) -> Case:
    sides, turns = _sides(rng, MAX_SIDE), rng.between(1, MAX_TURNS)
    return game_of(rng, sides, rng.between(0, 100), turns, lambda: rng.between(1, MAX_POWER))


def _limits(rng: Rng) -> Case:
    sides = rng.near_limit(MIN_SIDE, MAX_SIDE), rng.near_limit(MIN_SIDE, MAX_SIDE)
    percent, turns = rng.pick((0, 50, 99, 100)), rng.near_limit(1, MAX_TURNS)
    return game_of(rng, sides, percent, turns, lambda: rng.near_limit(1, MAX_POWER))


PROFILES = {
    "tiny": Profile("sides up to 5, a few weak turrets, and up to 6 turns", _tiny),
    "lasers": Profile("few broken turrets: paths that tie and wrap round", _lasers),
    "shells": Profile("turrets cut off from each other: shells, at the edges too", _shells),
    "ties": Profile("a few different powers: every tie-break of both choices", _ties),
    "winding": Profile("one long corridor from attacker to target: the longest lasers", _winding),
    "strong": Profile("every power near 5,000, so that all grow past it", _strong),
    "long": Profile("games that last hundreds of turns, many to turn 1,000", _long),
    "uniform": Profile("every value uniform over its limits", _uniform),
    "limits": Profile("every value at or next to a limit", _limits),
}
ROTATION = (
    *("ties", "tiny", "lasers", "shells", "strong", "limits"),
    *("ties", "uniform", "lasers", "ties", "long", "winding"),
)
