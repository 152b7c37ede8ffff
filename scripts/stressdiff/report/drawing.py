"""Draws a step of a play for the terminal, in ASCII."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from stressdiff.kit.play import Board, Mark, Play, Point, Step
from stressdiff.report.cropping import Crop, crop, nearest_cell
from stressdiff.report.style import Style

BRIEF_ROWS = 11
BRIEF_SENTENCES = 16
FEWEST_COLUMNS = 5  # one cell, its neighbours and two gap signs
BETWEEN = "  ->  "
GAP = "~"
# Signs round a mark, so that roles can be told apart without colour.
SIGNS = {"plain": " {} ", "piece": " {} ", "lead": "[{}]", "idle": " {}z"}

Span = tuple[str, str]  # text, and a mark's role or "faint" or "title"
Line = list[Span]


def draw_step(play: Play, number: int, style: Style, width: int, brief: bool = False) -> list[str]:
    """The boards before and after step `number` (from 1), then what happened in it."""
    if not 1 <= number <= len(play.steps):
        raise ValueError(f"the play has no {play.unit} {number}")
    step = play.steps[number - 1]
    earlier = play.steps[number - 2].boards if number > 1 else play.start
    lines: list[Line] = []
    for before, after in zip(earlier, step.boards):
        if after.labels:
            titles = f"{after.title} before", f"{after.title} after"
            lines += _pair(titles, _diagram(before), _diagram(after), width)
        else:
            titles = f"before {play.unit} {number}", f"after {play.unit} {number}"
            view = _choose_view(before, after, step, width, brief)
            digits = _digits(before, after)
            lines += _pair(titles, _grid(before, view, digits), _grid(after, view, digits), width)
            for note in _notes(play, before, after, view):
                lines += [[(text, "faint")] for text in textwrap.wrap(note, width)]
        lines.append([])

    too_many = brief and step.summary and len(step.sentences) > BRIEF_SENTENCES
    sentences = step.summary if too_many else step.sentences
    drawn = [_painted(line, style, width) for line in lines]
    return drawn + [text for sentence in sentences for text in _wrapped(sentence, width)]


def _choose_view(before: Board, after: Board, step: Step, width: int, brief: bool) -> Crop:
    """Prefers boards side by side; a full drawing stacks them rather than lose a piece."""
    points = _points_of_interest(before, after, step)
    label_width, pitch = len(str(after.rows[-1])) + 1, _digits(before, after) + 2
    beside = ((width - len(BETWEEN)) // 2 - label_width) // pitch
    most_rows = BRIEF_ROWS if brief else len(after.rows)
    if beside >= min(FEWEST_COLUMNS, len(after.columns)):
        view = crop(after, points, most_rows, beside)
        if all(map(view.shows, points)):
            return view
        if brief:  # one unbroken neighbourhood says more than scattered pieces
            focus = [nearest_cell(after, point) for point in step.focus]
            return crop(after, focus or points, most_rows, beside)
    return crop(after, points, most_rows, (width - label_width) // pitch)


def _points_of_interest(before: Board, after: Board, step: Step) -> list[Point]:
    """The step's focus, then the other arrows and pieces from the nearest outwards."""
    others = [point for arrow in step.arrows for point in (arrow.start, arrow.end)]
    others += _pieces(before) + _pieces(after)
    row, column = (*step.focus, *others, (0, 0))[0]
    others.sort(key=lambda point: max(abs(point[0] - row), abs(point[1] - column)))
    points = [*step.focus, *others] or [(row, column)]
    return list(dict.fromkeys(nearest_cell(after, point) for point in points))


def _pieces(board: Board) -> list[Point]:
    return [point for point, mark in board.marks.items() if mark.role != "plain"]


def _digits(before: Board, after: Board) -> int:
    marks = (*before.marks.values(), *after.marks.values())
    return max([len(str(after.columns[-1])), *(len(mark.text) for mark in marks)])


def _signed(mark: Mark) -> str:
    return SIGNS[mark.role].format(mark.text)


def _grid(board: Board, view: Crop, digits: int) -> list[Line]:
    label_width = len(str(board.rows[-1]))
    numbers = "".join(f" {GAP if c is None else c:>{digits}} " for c in view.columns)
    lines = [[(" " * (label_width + 1) + numbers, "faint")]]
    for row in view.rows:
        line = [(f"{GAP if row is None else row:>{label_width}}|", "faint")]
        for column in view.columns:
            if row is None or column is None:
                text, role = "", "faint"
            elif mark := board.marks.get((row, column)):
                text, role = _signed(mark), mark.role
            else:
                text, role = ". ", "faint"
            line.append((text.rjust(digits + 2), role))
        lines.append(line)
    return lines


def _diagram(board: Board) -> list[Line]:
    lines: list[Line] = [[] for _ in board.rows]
    for column in board.columns:
        labels = [board.labels.get((row, column), "") for row in board.rows]
        marks = [board.marks.get((row, column), Mark("")) for row in board.rows]
        label_width = max(map(len, labels)) + (column != board.columns[0])
        mark_width = max(len(_signed(mark)) for mark in marks)
        for line, label, mark in zip(lines, labels, marks):
            line.append((label.rjust(label_width), "faint"))
            line.append((_signed(mark).ljust(mark_width), mark.role))
    return lines


def _pair(titles: tuple[str, str], before: list[Line], after: list[Line], width: int) -> list[Line]:
    before, after = [[(titles[0], "title")], *before], [[(titles[1], "title")], *after]
    left_width = max(map(_length, before))
    if left_width + len(BETWEEN) + max(map(_length, after)) > width:
        return [*before, [], *after]
    lines = []
    for index, (left, right) in enumerate(zip(before, after)):
        between = BETWEEN if index == (len(before) + 1) // 2 else " " * len(BETWEEN)
        lines.append([*left, (" " * (left_width - _length(left)) + between, "plain"), *right])
    return lines


def _length(line: Line) -> int:
    return sum(len(text) for text, _ in line)


def _notes(play: Play, before: Board, after: Board, view: Crop) -> list[str]:
    """A key to the signs on show, and what the crop leaves out."""
    roles = {mark.role for board in (before, after) for mark in board.marks.values()}
    key = [
        f"{_signed(mark).strip()} {meaning}"
        for mark, meaning in play.legend
        if mark.role in roles and _signed(mark).strip() != mark.text
    ]
    if None in view.rows or None in view.columns:
        hidden = sum(not view.shows(point) for point in _pieces(after))
        pieces = f" ({hidden} piece{'s' * (hidden > 1)})" if hidden else ""
        key.append(f"{GAP} not shown{pieces}")
    return ["; ".join(key)]


def _wrapped(sentence: str, width: int) -> Sequence[str]:
    # textwrap breaks at spaces only, so a stand-in keeps a cell such as "(2, 3)" on one line.
    glued = re.sub(r"(\(-?\d+,) ", "\\1\0", sentence)
    lines = textwrap.wrap(glued, width, subsequent_indent="  ")
    return [line.replace("\0", " ").rstrip() for line in lines]


def _painted(line: Line, style: Style, width: int) -> str:
    paints = {
        "title": style.bold,
        "faint": style.dim,
        "lead": style.red,
        "piece": style.cyan,
        "idle": style.yellow,
    }
    room = len("".join(text for text, _ in line)[:width].rstrip())
    painted = ""
    for text, role in line:
        visible = text[:room]
        room -= len(visible)
        painted += paints.get(role, str)(visible) if visible.strip() else visible
    return painted
