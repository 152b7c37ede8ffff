"""Smaller games, and games near a given one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from stressdiff.kit.definition import Moves, Trace
from stressdiff.kit.play import Point
from stressdiff.kit.reduce import lower_values, without_runs
from stressdiff.kit.rng import Rng

from .case import MAX_SANTAS, MAX_SIDE, MAX_TURNS, MIN_SIDE, Game, Santa
from .profiles import distinct_cells, far_cells, game_of, in_square

LEAST_SIZE = MIN_SIDE + 1 + 2


def rank(game: Game) -> tuple[int, ...]:
    misplaced = sum(santa.id != line for line, santa in enumerate(game.santas, 1))
    size = game.side + game.turns + 2 * len(game.santas)
    return size, game.turns, game.rudolph_power + game.santa_power, misplaced


def cut_turns(game: Game) -> Iterator[Game]:
    return (game._replace(turns=turns) for turns in lower_values(game.turns, 1))


def drop_santas(game: Game) -> Iterator[Game]:
    return (_with_santas(game, santas) for santas in without_runs(game.santas))


def crop_board(game: Game) -> Iterator[Game]:
    """Keeps each corner in turn, since a wall is often part of the failure."""
    rows, columns = zip(*_cells(game))
    needed = max(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1, MIN_SIDE)
    for side in lower_values(game.side, needed):
        cut = game.side - side
        ups = sorted({max(0, max(rows) - side), min(cut, min(rows) - 1)})
        lefts = sorted({max(0, max(columns) - side), min(cut, min(columns) - 1)})
        for up, left in product(ups, lefts):
            yield _shifted(game, side, up, left)


def squeeze_board(game: Game) -> Iterator[Game]:
    """Brings the pieces nearer each other, or, where distance is the trouble, into corners."""
    for side in lower_values(game.side, MIN_SIDE):
        yield _scaled(game, side, side - 1)
        yield _scaled(game, side, 1)
    rows, columns = zip(*_cells(game))
    for row, column in product(_gaps(rows, game.side), _gaps(columns, game.side)):
        yield _without_lines(game, row, column)


def pack_board(game: Game) -> Iterator[Game]:
    """Where the number of santas is the trouble: those cropped off take the free cells."""
    for side in lower_values(game.side, MIN_SIDE):
        lines = range(1, side + 1)
        free = sorted(set(product(lines, lines)).difference(_cells(game)))
        outside = [cell for cell in _cells(game) if max(cell) > side]
        if len(outside) <= len(free):
            yield _relocated(game, side, dict(zip(outside, free)))


def lower_powers(game: Game) -> Iterator[Game]:
    for power in lower_values(game.rudolph_power, 1):
        yield game._replace(rudolph_power=power)
    for power in lower_values(game.santa_power, 1):
        yield game._replace(santa_power=power)


def sort_lines(game: Game) -> Iterator[Game]:
    yield game._replace(santas=tuple(sorted(game.santas)))


def resumed(game: Game, trace: Trace) -> Iterator[Game]:
    """Starts from the board of a later turn, so that what led up to it can go."""
    boards = [list(map(int, words[1:])) for words in trace if words[0] == "board"]
    for turns in lower_values(len(boards), 1):
        row, column, *rest = boards[-turns - 1]
        cells = {rest[at]: (rest[at + 1], rest[at + 2]) for at in range(0, len(rest), 3)}
        santas = [Santa(number, cells[number]) for number, _ in game.santas if number in cells]
        yield _with_santas(game._replace(turns=turns, rudolph=(row, column)), santas)


def vary(game: Game, rng: Rng) -> Game:
    def moved(cell: Point) -> Point:
        if rng.chance(0.4):
            return in_square(rng, game.side, game.side)()
        return cell[0] + rng.between(-1, 1), cell[1] + rng.between(-1, 1)

    def nudged(value: int, least: int, most: int) -> int:
        return min(most, max(least, value + rng.pick((-2, -1, 1, 1, 2))))

    santas = list(game.santas)
    one, other = rng.between(0, len(santas) - 1), rng.between(0, len(santas) - 1)
    choice = rng.between(0, 14)
    if choice <= 2:
        santas[one] = santas[one]._replace(cell=moved(santas[one].cell))
    elif choice == 3:
        santas[one], santas[other] = santas[other], santas[one]
    elif choice == 4:
        first, second = santas[one], santas[other]
        santas[one], santas[other] = Santa(first.id, second.cell), Santa(second.id, first.cell)
    elif choice == 5:
        santas.append(Santa(len(santas) + 1, moved(santas[one].cell)))
    elif choice == 6:
        del santas[one]
    elif choice == 7:
        return game._replace(rudolph=moved(game.rudolph))
    elif choice == 8:
        return game._replace(rudolph_power=nudged(game.rudolph_power, 1, game.side))
    elif choice == 9:
        return game._replace(santa_power=nudged(game.santa_power, 1, game.side))
    elif choice == 10:
        return game._replace(turns=nudged(game.turns, 1, MAX_TURNS))
    elif choice == 11:
        side = nudged(game.side, MIN_SIDE, MAX_SIDE)
        return _shifted(game, side, rng.between(-1, 1), rng.between(-1, 1))
    elif choice == 12:
        return _mapped(game, game.side, lambda row, column: (column, game.side + 1 - row))
    else:
        cells = distinct_cells(len(santas) + 1, in_square(rng, game.side, game.side))
        return game_of(rng, game.side, game.turns, (game.rudolph_power, game.santa_power), cells)
    return _with_santas(game, santas)


def of_size(size: int, rng: Rng) -> Game:
    santas = min(1 + rng.between(0, (size - LEAST_SIZE) // 2), MAX_SANTAS)
    spare = size - MIN_SIDE - 1 - 2 * santas
    side = min(MIN_SIDE + rng.between(0, spare), MAX_SIDE)
    santas = min(santas, side * side - 1)
    if santas <= 3 and rng.chance(0.15):
        cells = far_cells(rng, side, santas, 2)
    else:
        cells = distinct_cells(santas + 1, in_square(rng, side, side))
    most = rng.pick((2, 2, side))
    powers = rng.between(1, most), rng.between(1, most)
    return game_of(rng, side, min(size - side - 2 * santas, MAX_TURNS), powers, cells)


def _cells(game: Game) -> list[Point]:
    return [game.rudolph, *(santa.cell for santa in game.santas)]


def _with_santas(game: Game, santas: Iterable[Santa]) -> Game:
    """Renumbers them from 1, in the same order of ids."""
    kept = list(santas)
    new_ids = {santa.id: number for number, santa in enumerate(sorted(kept), 1)}
    return game._replace(santas=tuple(Santa(new_ids[number], cell) for number, cell in kept))


def _mapped(game: Game, side: int, place: Callable[[int, int], Point]) -> Game:
    santas = tuple(Santa(number, place(*cell)) for number, cell in game.santas)
    powers = min(game.rudolph_power, side), min(game.santa_power, side)
    return Game(side, game.turns, *powers, place(*game.rudolph), santas)


def _relocated(game: Game, side: int, places: dict[Point, Point]) -> Game:
    return _mapped(game, side, lambda row, column: places.get((row, column), (row, column)))


def _shifted(game: Game, side: int, up: int, left: int) -> Game:
    return _mapped(game, side, lambda row, column: (row - up, column - left))


def _scaled(game: Game, side: int, stops: int) -> Game:
    """Each coordinate goes to the nearest of `stops` + 1 evenly spaced lines."""

    def scale(value: int) -> int:
        return 1 + round((value - 1) * stops / (game.side - 1)) * (side - 1) // stops

    return _mapped(game, side, lambda row, column: (scale(row), scale(column)))


def _gaps(used: Iterable[int], side: int) -> list[int]:
    """The first line of each of the first few empty stretches."""
    taken = {0, *used}
    return [line for line in range(1, side + 1) if line not in taken and line - 1 in taken][:4]


def _without_lines(game: Game, row: int, column: int) -> Game:
    return _mapped(game, game.side - 1, lambda r, c: (r - (r > row), c - (c > column)))


PASSES = (cut_turns, drop_santas, crop_board, squeeze_board, pack_board, lower_powers, sort_lines)
MOVES = Moves(rank, PASSES, vary, of_size, LEAST_SIZE, resumed)
