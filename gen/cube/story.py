"""Turns the reference's trace into pictures and sentences.

step K                            move K begins
blocked ROW COLUMN                it would end on this cell, off the grid
roll ROW COLUMN CELL BOTTOM       the cube lands; the two values before any copying
cell VALUE                        the cell's value afterwards
faces TOP BOTTOM EAST WEST NORTH SOUTH
"""

from __future__ import annotations

from collections.abc import Sequence

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Story, Trace
from stressdiff.kit.narration import details_by_step
from stressdiff.kit.play import Arrow, Board, Mark, Play, Point, Role, Step

from .events import EVENTS
from .profiles import EAST, NORTH, SOUTH, WEST

HEADINGS = {EAST: "east", WEST: "west", NORTH: "north", SOUTH: "south"}
COMES_UP = {EAST: "west", WEST: "east", NORTH: "south", SOUTH: "north"}
# The cube unfolded and seen from above, in the order of the trace's `faces` line.
NET = {
    (1, 1): "top",
    (3, 1): "bottom",
    (1, 2): "east",
    (1, 0): "west",
    (0, 1): "north",
    (2, 1): "south",
}
FACE_ROLES: dict[str, Role] = {"top": "target", "bottom": "piece"}
LEGEND = (
    (Mark("0", "lead"), "the cube, on a cell of that value"),
    (Mark("0", "target"), "its top face, which is printed"),
    (Mark("0", "piece"), "its bottom face"),
)


def tell(walk: Case, trace: Trace) -> Play:
    cube = walk.x, walk.y
    cells = {
        (row, column): Mark(str(value))
        for row, values in enumerate(walk.cell)
        for column, value in enumerate(values)
    }
    start = boards = (_grid(walk, cells, cube), _net([0] * 6))
    steps: list[Step] = []
    printing_moves = []

    for move, lines in zip(walk.move, details_by_step(trace)):
        if lines["blocked"]:
            row, column = lines["blocked"][0]
            arrow = Arrow(cube, (row, column), "blocked")
            sentences = _tell_blocked(move, cube)
        else:
            row, column, cell, bottom = lines["roll"][0]
            arrow = Arrow(cube, (row, column), "move")
            cube = arrow.end
            cells[cube] = Mark(str(lines["cell"][0][0]))
            boards = (_grid(walk, cells, cube), _net(lines["faces"][0]))
            printing_moves.append(len(steps) + 1)
            sentences = [
                _tell_roll(move, arrow),
                _tell_copy(cell, bottom),
                f"The top face, {lines['faces'][0][0]}, is printed as line {len(printing_moves)}.",
            ]
        steps.append(Step(boards, sentences, [arrow], focus=(arrow.start, arrow.end)))

    names = [f"line {line} (move {move})" for line, move in enumerate(printing_moves, 1)]
    return Play("move", start, steps, names, printing_moves, LEGEND)


def _tell_blocked(move: int, cube: Point) -> list[str]:
    return [
        f"Rolling {HEADINGS[move]} ({move}) from {cube} would leave the grid.",
        "The move is skipped: the cube does not turn, and nothing is printed.",
    ]


def _tell_roll(move: int, arrow: Arrow) -> str:
    return (
        f"The cube rolls {HEADINGS[move]} ({move}) from {arrow.start} to {arrow.end}: its "
        f"{HEADINGS[move]} face goes to the bottom and its {COMES_UP[move]} face comes to the top."
    )


def _tell_copy(cell: int, bottom: int) -> str:
    if cell:
        return (
            f"The cell holds {cell}, so the bottom face takes {cell} (it held {bottom}) "
            "and the cell becomes 0."
        )
    if bottom:
        return f"The cell holds 0, so it copies the bottom face's {bottom}; the face keeps it."
    return "The cell and the bottom face both hold 0, so neither changes."


def _grid(walk: Case, cells: dict[Point, Mark], cube: Point) -> Board:
    marks = cells.copy()
    marks[cube] = Mark(cells[cube].text, "lead")
    return Board("grid", range(walk.N), range(walk.M), marks)


def _net(values: Sequence[int]) -> Board:
    marks = {
        place: Mark(str(value), FACE_ROLES.get(face, "plain"))
        for (place, face), value in zip(NET.items(), values)
    }
    return Board("faces", range(4), range(3), marks, NET)


def length(walk: Case) -> int:
    return len(walk.move)


def prefix(walk: Case, moves: int) -> Case:
    return walk.replace(K=moves, move=walk.move[:moves])


STORY = Story(EVENTS, tell, length, prefix)
