"""What the format cannot know: that knights are rectangles on the board, and how a duel goes on."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Trace
from stressdiff.kit.geometry import Geometry
from stressdiff.kit.narration import in_groups, later_starts
from stressdiff.kit.rng import Rng

from .profiles import DOWN, KNIGHT, LEFT, RIGHT, UP, game_of, places_in_square

BOARD = Geometry("L", "L", grids=["ground"], pieces=[KNIGHT[:4]])


def resumed(game: Case, trace: Trace) -> Iterator[Case]:
    """Starts from the board of a later order, without the knights who are gone by then."""
    for left, details in later_starts(trace):
        alive = in_groups(details["knights"][0], 4)
        ids = {i: number for number, (i, *_) in enumerate(alive, 1)}
        knights = [(r, c, game.h[i - 1], game.w[i - 1], k) for i, r, c, k in alive]
        orders = [(ids[i], d) for i, d in game.rows("i", "d")[-left:] if i in ids]
        later = game.replace(N=len(knights), Q=len(orders))
        yield later.with_rows(KNIGHT, knights).with_rows(("i", "d"), orders)


def merge_knights(game: Case) -> Iterator[Case]:
    """Two knights who make a rectangle together become one, who gets the orders of both."""
    knights = game.rows(*KNIGHT)
    for (a, (r, c, h, w, k)), (b, other) in permutations(enumerate(knights, 1), 2):
        if other[:4] in ((r + h, c, other[2], w), (r, c + w, h, other[3])):
            merged = r, c, other[0] + other[2] - r, other[1] + other[3] - c, k
            kept = [merged if i == a else each for i, each in enumerate(knights, 1) if i != b]
            ids = [a if i == b else i for i in game.i]
            fewer = game.replace(N=len(kept), i=tuple(i - (i > b) for i in ids))
            yield fewer.with_rows(KNIGHT, kept)


def turn(game: Case, rng: Rng) -> Case:
    """The same duel in a mirror."""
    if rng.chance(0.5):
        turned, swaps = BOARD.mirrored(game), {RIGHT: LEFT, LEFT: RIGHT}
    else:
        turned, swaps = BOARD.transposed(game), {UP: LEFT, LEFT: UP, RIGHT: DOWN, DOWN: RIGHT}
    return turned.replace(d=tuple(swaps.get(d, d) for d in game.d))


def fresh(game: Case, rng: Rng) -> Case:
    """Knights drawn by the format alone would mostly overlap, or never meet."""
    width = rng.pick((game.L, min(game.L, 2 + game.N // 3)))
    places = places_in_square(rng, game.L, width, game.N, rng.between(2, 3))
    most_health, walls = rng.pick((2, 9)), rng.pick((0, 0.2))
    return game_of(rng, game.L, places, game.Q, lambda: rng.between(1, most_health), 0.7, walls)


PASSES = (*BOARD.passes, BOARD.drop_any_lines, BOARD.trim, merge_knights)
VARIATIONS = (BOARD.move_piece, BOARD.shift, turn)
