"""Kinds of game, each aimed at mistakes that the others seldom show.

A profile and a seed name one input for good: to change a profile, add one under a new name.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Profile
from stressdiff.kit.play import Point
from stressdiff.kit.rng import Rng

MIN_SIDE, MAX_SIDE = 3, 50
MAX_TURNS = 1000
MAX_SANTAS = 30

# Random games seldom last, but these fall into a cycle and lose no santa: N, C, D, and the cells
# of Rudolph and the santas. No wall comes into play, so any larger board will do.
_ENDLESS = (
    (7, 2, 1, ((4, 4), (3, 2), (2, 5), (4, 5), (6, 4))),
    (9, 2, 2, ((5, 5), (5, 7), (6, 5), (3, 4), (6, 3))),
    (9, 2, 3, ((5, 5), (3, 5), (2, 5), (5, 6), (5, 4), (8, 5), (4, 6), (6, 8))),
    (11, 3, 1, ((6, 6), (9, 5), (5, 5), (5, 3), (3, 4), (6, 7), (6, 9))),
    (11, 3, 2, ((6, 6), (7, 10), (7, 5), (6, 5))),
    (13, 3, 4, ((7, 7), (11, 7), (7, 6), (4, 6), (6, 12), (2, 7))),
    (13, 4, 2, ((7, 7), (7, 3), (8, 11), (6, 7))),
    (15, 5, 3, ((8, 8), (4, 6), (7, 12), (7, 14), (8, 7))),
    (17, 6, 6, ((9, 9), (7, 9), (9, 14), (8, 12), (9, 5), (10, 3), (4, 11))),
)


def distinct_cells(
    count: int, draw: Callable[[], Point], taken: Sequence[Point] = ()
) -> list[Point]:
    cells = dict.fromkeys(taken)
    while len(cells) < count:
        cells[draw()] = None
    return list(cells)


def in_square(rng: Rng, side: int, width: int) -> Callable[[], Point]:
    """Draws cells from one square of this width, somewhere on the board."""
    top, left = rng.between(0, side - width), rng.between(0, side - width)
    return lambda: (top + rng.between(1, width), left + rng.between(1, width))


def far_cells(rng: Rng, side: int, santas: int, spread: int) -> list[Point]:
    """Rudolph near one corner, and the santas near the opposite one."""
    flip_row, flip_column = rng.chance(0.5), rng.chance(0.5)

    def near_corner(reach: int, opposite: bool) -> Point:
        row, column = rng.between(1, reach), rng.between(1, reach)
        return (
            side + 1 - row if flip_row != opposite else row,
            side + 1 - column if flip_column != opposite else column,
        )

    rudolph = near_corner(rng.between(1, spread), False)
    return distinct_cells(santas + 1, lambda: near_corner(spread, True), [rudolph])


def game_of(rng: Rng, side: int, turns: int, powers: Point, cells: Sequence[Point]) -> Case:
    """Rudolph takes the first cell. The santa lines are more often shuffled than not."""
    santas = [(number, *cell) for number, cell in enumerate(cells[1:], 1)]
    listed = rng.shuffled(santas) if rng.chance(0.6) else santas
    header = Case(N=side, M=turns, P=len(santas), C=powers[0], D=powers[1])
    return header.replace(Rr=cells[0][0], Rc=cells[0][1]).with_rows(("id", "r", "c"), listed)


def _powers(rng: Rng, most: int) -> Point:
    return rng.between(1, most), rng.between(1, most)


def _tiny(rng: Rng) -> Case:
    side = rng.between(MIN_SIDE, 5)
    cells = distinct_cells(rng.between(1, 4) + 1, in_square(rng, side, side))
    return game_of(rng, side, rng.between(1, 6), _powers(rng, rng.pick((2, side))), cells)


def _dense(rng: Rng) -> Case:
    side = rng.between(4, 7)
    santas = rng.between(3, min(MAX_SANTAS, side * side * 2 // 3))
    cells = distinct_cells(santas + 1, in_square(rng, side, side))
    return game_of(rng, side, rng.between(1, 20), _powers(rng, 3), cells)


def _crowd(rng: Rng) -> Case:
    side = rng.between(8, rng.pick((15, MAX_SIDE)))
    square = in_square(rng, side, rng.pick((6, 8, side)))
    cells = distinct_cells(rng.between(10, MAX_SANTAS) + 1, square)
    return game_of(rng, side, rng.between(5, 120), _powers(rng, 3), cells)


def _far(rng: Rng) -> Case:
    side = rng.between(rng.pick((MIN_SIDE, 38)), MAX_SIDE)
    cells = far_cells(rng, side, rng.between(1, 3), rng.between(2, 3))
    return game_of(rng, side, rng.between(1, 2 * side), _powers(rng, rng.pick((3, side))), cells)


def _long(rng: Rng) -> Case:
    width, rudolph_power, santa_power, pattern = rng.pick(_ENDLESS)
    side = rng.between(width, MAX_SIDE)
    top, left = rng.between(0, side - width), rng.between(0, side - width)
    cells = [(top + row, left + column) for row, column in pattern]
    if rng.chance(0.4):
        count = rng.between(len(cells), MAX_SANTAS + 1)
        cells = distinct_cells(count, in_square(rng, side, side), cells)
    turns = rng.pick((rng.between(100, MAX_TURNS), MAX_TURNS - 1, MAX_TURNS))
    return game_of(rng, side, turns, (rudolph_power, santa_power), cells)


def _uniform(rng: Rng) -> Case:
    side = rng.between(MIN_SIDE, MAX_SIDE)
    santas = rng.between(1, min(MAX_SANTAS, side * side - 1))
    cells = distinct_cells(santas + 1, in_square(rng, side, side))
    return game_of(rng, side, rng.between(1, MAX_TURNS), _powers(rng, side), cells)


def _limits(rng: Rng) -> Case:
    side = rng.near_limit(MIN_SIDE, MAX_SIDE)

    def coordinate() -> int:
        return rng.near_limit(1, side) if rng.chance(0.5) else rng.between(1, side)

    santas = rng.near_limit(1, min(MAX_SANTAS, side * side - 1))
    cells = distinct_cells(santas + 1, lambda: (coordinate(), coordinate()))
    powers = rng.near_limit(1, side), rng.near_limit(1, side)
    return game_of(rng, side, rng.near_limit(1, MAX_TURNS), powers, cells)


PROFILES = {
    "tiny": Profile("N up to 5, up to 4 santas and 6 turns", _tiny),
    "dense": Profile("a small board packed with santas: ties, blocks and chains", _dense),
    "crowd": Profile("10 to 30 santas and short throws: stuns and long chains", _crowd),
    "far": Profile("1 to 3 santas in the corner opposite Rudolph", _far),
    "long": Profile("games that last hundreds of turns, many to turn 1,000", _long),
    "uniform": Profile("every value uniform over its limits", _uniform),
    "limits": Profile("every value at or next to a limit", _limits),
}
ROTATION = ("dense", "tiny", "crowd", "far", "limits", "dense", "uniform", "crowd", "long")
