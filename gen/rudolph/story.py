"""Turns the reference's trace into a play, a picture for each turn."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Story, Trace
from stressdiff.kit.play import Board, Mark, Play, Point, Step

from .events import EVENTS
from .narrator import Narrator

RUDOLPH = Mark("R", "lead")
LEGEND = (
    (RUDOLPH, "Rudolph"),
    (Mark("1", "piece"), "santa 1"),
    (Mark("1", "idle"), "stunned for the coming turn"),
)


def tell(game: Case, trace: Trace) -> Play:
    rudolph, santas = (game.Rr, game.Rc), dict(zip(game.id, game.rows("r", "c")))
    start = _board(game, rudolph, santas, ())
    steps = []
    for kind, *words in trace:
        if kind == "event":
            continue
        numbers = [int(word) for word in words]
        if kind == "step":
            turn = Narrator(rudolph, santas)
        elif kind == "board":
            rudolph = numbers[0], numbers[1]
            santas = dict(zip(numbers[2::3], zip(numbers[3::3], numbers[4::3])))
            board = _board(game, rudolph, santas, turn.thrown)
            steps.append(
                Step([board], turn.sentences, turn.arrows, turn.focus, turn.summary, turn.scores)
            )
        else:
            turn.hear(kind, numbers)
    names = [f"santa {number}" for number in range(1, game.P + 1)]
    return Play("turn", [start], steps, names, legend=LEGEND)


def _board(
    game: Case, rudolph: Point, santas: Mapping[int, Point], stunned: Collection[int]
) -> Board:
    marks = {
        cell: Mark(str(number), "idle" if number in stunned else "piece")
        for number, cell in santas.items()
    }
    marks[rudolph] = RUDOLPH
    lines = range(1, game.N + 1)
    return Board("board", lines, lines, marks)


def length(game: Case) -> int:
    return int(game.M)


def prefix(game: Case, turns: int) -> Case:
    return game.replace(M=turns)


STORY = Story(EVENTS, tell, length, prefix)
