"""Smaller walks, and walks near a given one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from stressdiff.kit.definition import Moves
from stressdiff.kit.play import Point
from stressdiff.kit.reduce import lower_values, without_runs
from stressdiff.kit.rng import Rng

from .case import EAST, MAX_MOVES, MAX_SIDE, MAX_VALUE, NORTH, SOUTH, STEPS, WEST, Walk
from .profiles import random_walk

LEAST_SIZE = 2
_TRANSPOSED = {EAST: SOUTH, SOUTH: EAST, WEST: NORTH, NORTH: WEST}
_MIRRORED = {EAST: WEST, WEST: EAST, NORTH: NORTH, SOUTH: SOUTH}
_MOST_MOVES_FOR_PAIRS = 16


def rank(walk: Walk) -> tuple[int, ...]:
    values = [value for row in walk.grid for value in row]
    return len(values) + len(walk.moves), len(walk.moves), sum(map(bool, values)), sum(values)


def cut_moves(walk: Walk) -> Iterator[Walk]:
    return (walk._replace(moves=walk.moves[:count]) for count in lower_values(len(walk.moves), 1))


def start_later(walk: Walk) -> Iterator[Walk]:
    path = _path(walk)
    for count in lower_values(len(walk.moves), 1):
        yield _starting_at(walk._replace(moves=walk.moves[-count:]), path[-count - 1])


def crop_grid(walk: Walk) -> Iterator[Walk]:
    """To the cells visited, then a line at a time."""
    rows, columns = zip(*_path(walk))
    every_row, every_column = range(walk.rows), range(walk.columns)
    yield from (
        _keeping(walk, *lines)
        for lines in product(
            (range(min(rows), max(rows) + 1), every_row),
            (range(min(columns), max(columns) + 1), every_column),
        )
    )
    yield from (_keeping(walk, kept, every_column) for kept in without_runs(tuple(every_row)))
    yield from (_keeping(walk, every_row, kept) for kept in without_runs(tuple(every_column)))


def drop_moves(walk: Walk) -> Iterator[Walk]:
    path = _path(walk)
    carried_out = (move for move, here, there in zip(walk.moves, path, path[1:]) if here != there)
    yield walk._replace(moves=tuple(carried_out))
    yield from (walk._replace(moves=moves) for moves in without_runs(walk.moves))
    # A move and the one that takes it back need not be neighbours.
    places = range(len(walk.moves) if len(walk.moves) <= _MOST_MOVES_FOR_PAIRS else 0)
    for pair in combinations(places, 2):
        yield walk._replace(moves=tuple(walk.moves[at] for at in places if at not in pair))


def lower_cells(walk: Walk) -> Iterator[Walk]:
    visited = set(_path(walk))
    cells = list(product(range(walk.rows), range(walk.columns)))
    yield _with_values(walk, {cell: 0 for cell in cells if cell not in visited})
    for row, column in cells:
        for value in lower_values(walk.grid[row][column], 0):
            yield _with_values(walk, {(row, column): value})


def vary(walk: Walk, rng: Rng) -> Walk:
    cell = rng.between(0, walk.rows - 1), rng.between(0, walk.columns - 1)
    at = rng.between(0, len(walk.moves) - 1)
    before, after, move = walk.moves[:at], walk.moves[at:], rng.between(EAST, SOUTH)
    choice = rng.between(0, 14)
    if choice <= 1:
        value = rng.pick((0, rng.between(1, MAX_VALUE), rng.between(1, MAX_VALUE)))
        return _starting_at(_with_values(walk, {cell: value}), walk.start)
    if choice == 2:
        return _starting_at(walk, cell)
    if choice <= 6:
        edits = ((move, *after[1:]), (move, *after), after[1:], (*after, move))
        return walk._replace(moves=before + edits[choice - 3])
    if choice == 7:
        moves = tuple(_MIRRORED[move] for move in walk.moves)
        start = walk.start[0], walk.columns - 1 - walk.start[1]
        return Walk(tuple(row[::-1] for row in walk.grid), start, moves)
    if choice == 8:
        return _transposed(walk)
    if choice == 9:
        return _with_new_row(walk, rng)
    if choice == 10:
        return _transposed(_with_new_row(_transposed(walk), rng))
    if choice <= 12:
        cells = product(range(walk.rows), range(walk.columns))
        return _starting_at(
            _with_values(walk, {each: rng.between(1, MAX_VALUE) for each in cells}), walk.start
        )
    return walk._replace(moves=before + tuple(rng.shuffled(after[:3])) + after[3:])


def of_size(size: int, rng: Rng) -> Walk:
    most_cells = (
        rng.between(1, size - 1) if rng.chance(0.3) else rng.between(max(1, size // 3), size // 2)
    )
    rows = min(most_cells, rng.pick((1, 2, 2, 2, 3, rng.between(1, MAX_SIDE))))
    columns = min(most_cells // rows, MAX_SIDE)
    shape = rng.pick(((rows, columns), (columns, rows)))
    count = min(size - rows * columns, MAX_MOVES)
    return random_walk(rng, shape, count, filled=rng.pick((0.6, 1)), blocked=rng.pick((0, 0, 0.3)))


def _path(walk: Walk) -> list[Point]:
    path = [walk.start]
    for move in walk.moves:
        row, column = path[-1][0] + STEPS[move][0], path[-1][1] + STEPS[move][1]
        inside = 0 <= row < walk.rows and 0 <= column < walk.columns
        path.append((row, column) if inside else path[-1])
    return path


def _with_values(walk: Walk, changes: dict[Point, int]) -> Walk:
    grid = tuple(
        tuple(changes.get((row, column), value) for column, value in enumerate(values))
        for row, values in enumerate(walk.grid)
    )
    return walk._replace(grid=grid)


def _starting_at(walk: Walk, start: Point) -> Walk:
    return _with_values(walk, {start: 0})._replace(start=start)


def _keeping(walk: Walk, rows: Sequence[int], columns: Sequence[int]) -> Walk:
    def place(line: int, kept: Sequence[int]) -> int:
        return min(sum(each < line for each in kept), len(kept) - 1)

    grid = tuple(tuple(walk.grid[row][column] for column in columns) for row in rows)
    start = place(walk.start[0], rows), place(walk.start[1], columns)
    return _starting_at(walk._replace(grid=grid), start)


def _transposed(walk: Walk) -> Walk:
    moves = tuple(_TRANSPOSED[move] for move in walk.moves)
    return Walk(tuple(zip(*walk.grid)), (walk.start[1], walk.start[0]), moves)


def _with_new_row(walk: Walk, rng: Rng) -> Walk:
    row = tuple(rng.between(0, MAX_VALUE) for _ in range(walk.columns))
    if rng.chance(0.5):
        return walk._replace(grid=(*walk.grid, row))
    return Walk((row, *walk.grid), (walk.start[0] + 1, walk.start[1]), walk.moves)


PASSES = (cut_moves, start_later, crop_grid, drop_moves, lower_cells)
MOVES = Moves(rank, PASSES, vary, of_size, LEAST_SIZE)
