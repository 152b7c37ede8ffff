"""What the format cannot know: that powers count by their differences, and how a game goes on."""

from __future__ import annotations

from collections.abc import Iterator

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Trace
from stressdiff.kit.geometry import Geometry
from stressdiff.kit.grid import values_by_cell
from stressdiff.kit.narration import in_groups, later_starts
from stressdiff.kit.reduce import lower_values
from stressdiff.kit.rng import Rng

from .profiles import game_of

BOARD = Geometry("N", "M", grids=["power"])


def resumed(game: Case, trace: Trace) -> Iterator[Case]:
    """Starts from the powers of a later turn. Who attacked when is lost."""
    for left, details in later_starts(trace):
        yield game.replace(K=left, power=in_groups(details["powers"][0], game.M))


def lower_together(game: Case) -> Iterator[Case]:
    """Takes the same from every power above some level, which keeps their ties."""
    levels = sorted({0, *values_by_cell(game.power).values()})
    for below, level in zip(levels, levels[1:]):
        for lowered in lower_values(level, below + 1):
            rows = ([p - (level - lowered) * (p >= level) for p in row] for row in game.power)
            yield game.replace(power=tuple(map(tuple, rows)))


def roll(game: Case, rng: Rng) -> Case:
    """Moves every turret by the same steps, round the edges."""
    down, right = rng.between(0, game.N - 1), rng.between(0, game.M - 1)
    rows = (row[right:] + row[:right] for row in game.power[down:] + game.power[:down])
    return game.replace(power=tuple(rows))


def fresh(game: Case, rng: Rng) -> Case:
    """A few weak turrets, so that one turn's slip reaches the greatest power."""
    most = rng.pick((3, 12, 30))
    return game_of(rng, (game.N, game.M), rng.between(10, 70), game.K, lambda: rng.between(1, most))


PASSES = (lower_together,)
VARIATIONS = (roll, BOARD.turn)
