"""Kinds of duel, each aimed at mistakes that the others seldom show.

Only the damage of pushed knights who survive reaches the answer. So knights stand close together,
about half of the cells are traps, and most knights have health to spare: then a knight who is one
cell out of place soon changes the total.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Profile
from stressdiff.kit.grid import cells_of, grid_of
from stressdiff.kit.play import Point
from stressdiff.kit.rng import Rng

MIN_SIDE, MAX_SIDE, MAX_KNIGHTS, MAX_ORDERS, MAX_HEALTH = 3, 40, 30, 100, 100
EMPTY, TRAP, WALL = range(3)
UP, RIGHT, DOWN, LEFT = range(4)
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
AIMED_SHARE = 0.6  # of orders send a knight against one who stood next to him at the start
TRIES_PER_KNIGHT = 8  # enough to fill most of a small square, which is when knights touch

KNIGHT = "r", "c", "h", "w", "k"  # the names on a knight's line
Place = tuple[int, int, int, int]  # r, c, h, w


def places_in_square(rng: Rng, side: int, width: int, count: int, largest: int) -> list[Place]:
    """Up to `count` rectangles, apart from each other, in one square of this width."""
    top, left = rng.between(1, side - width + 1), rng.between(1, side - width + 1)
    places: list[Place] = []
    taken: set[Point] = set()
    for _ in range(TRIES_PER_KNIGHT * count):
        h, w = rng.between(1, min(largest, width)), rng.between(1, min(largest, width))
        place = top + rng.between(0, width - h), left + rng.between(0, width - w), h, w
        if len(places) < count and taken.isdisjoint(cells := cells_of(*place)):
            places.append(place)
            taken.update(cells)
    return places


def game_of(
    rng: Rng,
    side: int,
    places: Sequence[Place],
    order_count: int,
    health: Callable[[], int],
    trap_chance: float = 0.5,
    wall_chance: float = 0.03,
) -> Case:
    covered = {cell: i for i, place in enumerate(places, 1) for cell in cells_of(*place)}
    pushes = sorted(
        {
            (i, direction)
            for (row, column), i in covered.items()
            for direction, (rows, columns) in enumerate(STEPS)
            if covered.get((row + rows, column + columns), i) != i
        }
    )

    def order() -> tuple[int, int]:
        if pushes and rng.chance(AIMED_SHARE):
            return rng.pick(pushes)
        return rng.between(1, len(places)), rng.between(UP, LEFT)

    def ground(cell: Point) -> int:
        if cell not in covered and rng.chance(wall_chance):
            return WALL
        return TRAP if rng.chance(trap_chance) else EMPTY

    knights = [(*place, health()) for place in places]
    orders = [order() for _ in range(order_count)]
    game = Case(L=side, N=len(places), Q=order_count, ground=grid_of(side, side, ground))
    return game.with_rows(KNIGHT, knights).with_rows(("i", "d"), orders)


def _tiny(rng: Rng) -> Case:
    side = rng.between(MIN_SIDE, 6)
    places = places_in_square(rng, side, 3, rng.between(2, 5), 2)
    return game_of(rng, side, places, rng.between(1, 10), lambda: rng.between(1, 5), 0.7, 0.1)


def _crowd(rng: Rng) -> Case:
    width = rng.between(4, 9)
    side = width + rng.between(2, 5)
    places = places_in_square(
        rng, side, width, rng.between(2 * width, MAX_KNIGHTS), rng.between(2, 4)
    )
    return game_of(rng, side, places, rng.between(10, MAX_ORDERS), lambda: MAX_HEALTH)


def _frail(rng: Rng) -> Case:
    side = rng.between(5, 9)
    places = places_in_square(rng, side, side - 2, rng.between(side, 3 * side), rng.between(2, 3))

    def health() -> int:
        return rng.between(1, 4) if rng.chance(0.4) else MAX_HEALTH

    return game_of(rng, side, places, rng.between(10, MAX_ORDERS), health, 0.6)


def _walls(rng: Rng) -> Case:
    side = rng.between(5, 10)
    places = places_in_square(rng, side, side - 1, rng.between(side, 2 * side), rng.between(3, 4))
    return game_of(rng, side, places, rng.between(20, MAX_ORDERS), lambda: MAX_HEALTH, 0.5, 0.2)


def _stack(rng: Rng) -> Case:
    """Knight 1 is the top of the stack, or its left end, and the first order pushes all of it."""
    count = rng.between(3, rng.pick((8, MAX_KNIGHTS)))
    side = rng.between(count + 2, min(count + 10, MAX_SIDE))
    places = [(row, rng.between(1, 2), 1, side - rng.between(1, 2)) for row in range(1, count + 1)]
    direction = rng.pick((DOWN, RIGHT))
    if direction == RIGHT:
        places = [(c, r, w, h) for r, c, h, w in places]
    game = game_of(rng, side, places, rng.between(1, 20), lambda: MAX_HEALTH, 0.3, 0)
    return game.replace(i=(1, *game.i[1:]), d=(direction, *game.d[1:]))


def _uniform(rng: Rng) -> Case:
    side = rng.between(MIN_SIDE, MAX_SIDE)
    places = places_in_square(rng, side, side, rng.between(1, MAX_KNIGHTS), rng.between(1, side))
    order_count = rng.between(1, MAX_ORDERS)
    return game_of(rng, side, places, order_count, lambda: rng.between(1, MAX_HEALTH), 0.3, 0.1)


def _limits(rng: Rng) -> Case:
    side = rng.near_limit(MIN_SIDE, MAX_SIDE)
    width = min(side, rng.pick((9, 14, MAX_SIDE)))
    places = places_in_square(rng, width, width, rng.near_limit(1, MAX_KNIGHTS), max(2, width // 4))
    shift = rng.pick((0, side - width, side - width))  # into the far corner, where arrays end
    places = [(r + shift, c + shift, h, w) for r, c, h, w in places]
    order_count = rng.near_limit(1, MAX_ORDERS)
    return game_of(rng, side, places, order_count, lambda: rng.near_limit(1, MAX_HEALTH))


PROFILES = {
    "tiny": Profile("L up to 6, up to 5 knights and 10 orders", _tiny),
    "crowd": Profile("knights packed together, with room to move: chains and branches", _crowd),
    "frail": Profile("some knights die early, and the others walk over their cells", _frail),
    "walls": Profile("many walls: pushes in which only one branch is blocked", _walls),
    "stack": Profile("long, thin knights side by side, all pushed at once", _stack),
    "uniform": Profile("every size uniform over its limits", _uniform),
    "limits": Profile("every size at or next to a limit", _limits),
}
ROTATION = ("frail", "tiny", "crowd", "walls", "limits", "frail", "uniform", "crowd", "stack")
