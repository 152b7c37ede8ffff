"""What the format cannot know: that the numbers are cells on a board, and how a game goes on."""

from __future__ import annotations

from collections.abc import Iterator

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Trace
from stressdiff.kit.geometry import Geometry
from stressdiff.kit.narration import in_groups, later_starts
from stressdiff.kit.rng import Rng

from .profiles import distinct_cells, far_cells, in_square

BOARD = Geometry("N", "N", pieces=[("Rr", "Rc"), ("r", "c")])


def resumed(game: Case, trace: Trace) -> Iterator[Case]:
    """Starts from the board of a later turn, so that what led up to it can go."""
    for turns, details in later_starts(trace):
        row, column, *rest = details["board"][0]
        cells = {number: (r, c) for number, r, c in in_groups(rest, 3)}
        santas = [(number, *cells[number]) for number in game.id if number in cells]
        later = game.replace(M=turns, P=len(santas), Rr=row, Rc=column)
        yield later.with_rows(("id", "r", "c"), santas)


def fresh(game: Case, rng: Rng) -> Case:
    """New cells for all the pieces: anywhere, close together, or far from Rudolph."""
    if game.P <= 3 and rng.chance(0.2):
        cells = far_cells(rng, game.N, game.P, 2)
    else:
        width = rng.pick((game.N, min(game.N, 3 + game.P // 3)))
        cells = distinct_cells(game.P + 1, in_square(rng, game.N, width))
    return game.replace(Rr=cells[0][0], Rc=cells[0][1]).with_rows(("r", "c"), cells[1:])


PASSES = BOARD.passes
VARIATIONS = BOARD.variations
