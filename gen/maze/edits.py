"""What the format cannot know: that the numbers are cells of the maze, and how a game goes on."""

from __future__ import annotations

from collections.abc import Iterator

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Trace
from stressdiff.kit.geometry import Geometry
from stressdiff.kit.narration import in_groups, later_starts

BOARD = Geometry("N", "N", grids=["wall"], pieces=[("r", "c"), ("exit_r", "exit_c")])


def resumed(game: Case, trace: Trace) -> Iterator[Case]:
    """Starts from the maze of a later second, with one runner for each cell that has any."""
    for left, details in later_starts(trace):
        _steps, row, column = details["answer"][0]
        cells = dict.fromkeys((r, c) for _, r, c in in_groups(details["runners"][0], 3))
        walls = in_groups(details["walls"][0], game.N)
        later = game.replace(M=len(cells), K=left, wall=walls, exit_r=row, exit_c=column)
        yield later.with_rows(("r", "c"), cells)


PASSES = (*BOARD.passes, BOARD.drop_any_lines)
VARIATIONS = BOARD.variations
