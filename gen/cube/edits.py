"""What the format cannot know: where the moves take the cube."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from stressdiff.kit.case import Case
from stressdiff.kit.geometry import Geometry
from stressdiff.kit.play import Point
from stressdiff.kit.reduce import lower_values
from stressdiff.kit.rng import Rng

from .profiles import EAST, NORTH, SOUTH, STEPS, WEST, random_walk

GRID = Geometry("N", "M", grids=["cell"], pieces=[("x", "y")], first=0)
MOST_MOVES_FOR_PAIRS = 16  # The number of pairs grows as the square of this.


def start_later(walk: Case) -> Iterator[Case]:
    path = _path(walk)
    for count in lower_values(walk.K, 1):
        row, column = path[-count - 1]
        yield _with_moves(walk, walk.move[-count:]).replace(x=row, y=column)


def crop_to_path(walk: Case) -> Iterator[Case]:
    rows, columns = zip(*_path(walk))
    for lines in product(
        (range(min(rows), max(rows) + 1), range(walk.N)),
        (range(min(columns), max(columns) + 1), range(walk.M)),
    ):
        yield GRID.keeping(walk, *lines)


def drop_idle_moves(walk: Case) -> Iterator[Case]:
    """Those that are blocked; then a move and the one that takes it back, wherever they are."""
    path = _path(walk)
    yield _with_moves(
        walk, [move for move, *ends in zip(walk.move, path, path[1:]) if ends[0] != ends[1]]
    )
    for pair in combinations(range(walk.K if walk.K <= MOST_MOVES_FOR_PAIRS else 0), 2):
        yield _with_moves(walk, [move for at, move in enumerate(walk.move) if at not in pair])


def turn(walk: Case, rng: Rng) -> Case:
    """The same walk in a mirror."""
    if rng.chance(0.5):
        turned, swaps = GRID.mirrored(walk), {EAST: WEST, WEST: EAST}
    else:
        turned, swaps = GRID.transposed(walk), {EAST: SOUTH, SOUTH: EAST, WEST: NORTH, NORTH: WEST}
    return _with_moves(turned, [swaps.get(move, move) for move in walk.move])


def fresh(walk: Case, rng: Rng) -> Case:
    """Random moves are mostly blocked on a small grid, so these keep off its walls."""
    filled, blocked = rng.pick((0.6, 1)), rng.pick((0, 0, 0.3))
    shape, size = (walk.N, walk.M), walk.N * walk.M + walk.K
    if size > 10 and rng.chance(0.6):  # The cube brings a face round soonest on such a grid.
        shape = rng.pick(((2, 2), (2, 2), (2, 3), (3, 2)))
    return random_walk(rng, shape, size - shape[0] * shape[1], filled=filled, blocked=blocked)


def _with_moves(walk: Case, moves: Sequence[int]) -> Case:
    return walk.replace(K=len(moves), move=tuple(moves))


def _path(walk: Case) -> list[Point]:
    path = [(walk.x, walk.y)]
    for move in walk.move:
        row, column = path[-1][0] + STEPS[move][0], path[-1][1] + STEPS[move][1]
        inside = 0 <= row < walk.N and 0 <= column < walk.M
        path.append((row, column) if inside else path[-1])
    return path


PASSES = (start_later, crop_to_path, drop_idle_moves)
VARIATIONS = (turn, GRID.move_piece)
