"""Puts one turn of the reference's trace into words and arrows. It applies no rule itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from stressdiff.kit.narration import DIRECTIONS, direction, listed
from stressdiff.kit.play import Arrow, Point


class Narrator:
    """Has a method `_on_KIND` for each kind of trace line, whose parameters are its numbers."""

    def __init__(self, rudolph: Point, santas: Mapping[int, Point]) -> None:
        self.sentences: list[str] = []
        self.summary: list[str] = []  # the same, with the routine moves folded together
        self.arrows: list[Arrow] = []
        self.focus = [rudolph]
        self.thrown: set[int] = set()
        self.scores: Sequence[int] = ()
        self._rudolph = rudolph
        self._santas = dict(santas)
        self._rivals: list[int] = []
        self._obstacles: list[str] = []
        self._equal_step = ""
        self._waking = False
        self._last_flown = 0
        self._routine: dict[str, list[int]] = {}

    def hear(self, kind: str, numbers: Sequence[int]) -> None:
        getattr(self, f"_on_{kind}")(*numbers)

    def _on_tied(self, santa: int) -> None:
        self._rivals.append(santa)

    def _on_target(self, santa: int, distance: int) -> None:
        cell = self._santas[santa]
        self.focus += [cell, *(self._santas[rival] for rival in self._rivals)]
        if not self._rivals:
            why = "the nearest" if len(self._santas) > 1 else "the only one in the game"
            self._say(f"Rudolph picks santa {santa} at {cell}, {why} (distance {distance}).")
            return
        shares_row = any(self._santas[rival][0] == cell[0] for rival in self._rivals)
        why = "the rows tie too, so the larger column" if shares_row else "the larger row"
        if shares_row and len(self._rivals) > 1:
            why = "the larger row, then the larger column,"
        self._say(
            f"Santas {listed(sorted([santa, *self._rivals]))} are equally near (distance "
            f"{distance}); {why} wins: Rudolph picks santa {santa} at {cell}."
        )

    def _on_rudolph(self, row: int, column: int) -> None:
        start = self._rudolph
        cell = self._rudolph = row, column
        self.arrows.append(Arrow(start, cell, "move"))
        self.focus.insert(1, cell)
        hit = "".join(f" and hits santa {n}" for n, at in self._santas.items() if at == cell)
        self._say(f"Rudolph steps {direction(start, cell)} to {cell}{hit}.")

    def _on_wait(self, santa: int, next_move_turn: int) -> None:
        self._say_routine(
            "Stunned", santa, f"Santa {santa} is stunned and waits for turn {next_move_turn}."
        )

    def _on_wake(self, _santa: int) -> None:
        self._waking = True

    def _on_blocker(self, blocker: int, santa: int) -> None:
        start, cell = self._santas[santa], self._santas[blocker]
        self.arrows.append(Arrow(start, cell, "blocked"))
        self._obstacles.append(f"{direction(start, cell)} (santa {blocker} is there)")

    def _on_equal(self, rows: int, columns: int) -> None:
        self._equal_step = DIRECTIONS[rows, columns]

    def _on_stay(self, santa: int) -> None:
        sentence = f"{self._opening(santa)} stays: no free step gets him nearer."
        self._say_routine("Blocked, staying put", santa, sentence)

    def _on_walk(self, santa: int, row: int, column: int) -> None:
        start, cell = self._santas[santa], (row, column)
        way = direction(start, cell)
        group = "Taking a detour" if self._obstacles else "Stepping nearer"
        sentence = f"{self._opening(santa)} steps {way} to {cell}"
        self._santas[santa] = cell
        self.arrows.append(Arrow(start, cell, "move"))
        if cell == self._rudolph:
            self.focus.append(start)
            self._say(f"{sentence} and runs into Rudolph.")
            return
        if self._equal_step:
            sentence += f"; {self._equal_step} is as near, but {way} comes first"
            self._equal_step = ""
        self._say_routine(group, santa, f"{sentence}.")

    def _on_throw(self, santa: int, row: int, column: int, power: int, last_turn: int) -> None:
        cell = row, column
        came_from = self.arrows[-1].start
        flight = f"{power} cell{'s' * (power > 1)} {direction(self._rudolph, cell)}"
        where = f"{cell}, the cell he just left" if cell == came_from else f"{cell}"
        self.thrown.add(santa)
        self._fly(santa, Arrow(self._rudolph, cell, "throw"))
        self._say(
            f"Santa {santa} gains {power}, is stunned through turn {last_turn} "
            f"and is thrown {flight} to {where}."
        )

    def _on_push(self, santa: int, row: int, column: int) -> None:
        start, cell = self._santas[santa], (row, column)
        self._say(
            f"Santa {self._last_flown} lands on santa {santa}, "
            f"who is pushed {direction(start, cell)} to {cell}."
        )
        self._fly(santa, Arrow(start, cell, "push"))

    def _on_out(self, santa: int) -> None:
        del self._santas[santa]
        self._say(f"That is off the board: santa {santa} is out, and keeps his score.")

    def _on_scores(self, *scores: int) -> None:
        self.scores = scores
        for group, santas in self._routine.items():
            self.summary.append(f"{group}: santa{'s' * (len(santas) > 1)} {listed(santas)}.")
        if not self._santas:
            self._say("Every santa is out, so the game ends.")
        elif len(self._santas) == 1:
            self._say(f"Santa {min(self._santas)} is still in and gains 1.")
        else:
            self._say(f"The {len(self._santas)} santas still in gain 1 each.")
        self._say(f"Scores so far, in id order: {' '.join(map(str, scores))}")

    def _opening(self, santa: int) -> str:
        """The start of a santa's sentence, which uses up what was heard before his move."""
        words = f"Santa {santa}, no longer stunned," if self._waking else f"Santa {santa}"
        if self._obstacles:
            words += f" cannot go {' or '.join(self._obstacles)}, so he"
        self._waking, self._obstacles = False, []
        return words

    def _fly(self, santa: int, arrow: Arrow) -> None:
        self._santas[santa] = arrow.end
        self._last_flown = santa
        self.arrows.append(arrow)
        self.focus.append(arrow.end)

    def _say(self, sentence: str) -> None:
        self.sentences.append(sentence)
        self.summary.append(sentence)

    def _say_routine(self, group: str, santa: int, sentence: str) -> None:
        self.sentences.append(sentence)
        self._routine.setdefault(group, []).append(santa)
