"""Text in columns and under labels, cut to fit and safe for a terminal."""

from __future__ import annotations

import re
import shutil
import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from stressdiff.report.style import Style
from stressdiff.text import as_text, printable

MOST_LINES = 36
LINES_AROUND = 6
LABEL_WIDTH = 9
_GAP = "   "


class Cell(NamedTuple):
    """A line of a column, and the stretch of it to stand out."""

    text: str
    start: int = 0
    end: int = 0


def screen_width() -> int:
    return max(60, min(shutil.get_terminal_size((100, 24)).columns, 120))


def display_width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def paragraph(text: str, width: int) -> list[str]:
    """Wraps the first line. Those after it are quoted output, and stay as they are."""
    first, *rest = printable(text).split("\n")
    wrapped = textwrap.wrap(first, width, break_long_words=False, break_on_hyphens=False)
    return [*wrapped, *(f"  {line}" for line in rest)]


def labelled(label: str, lines: Sequence[str], style: Style) -> list[str]:
    margins = [style.bold(label.ljust(LABEL_WIDTH)), *[" " * LABEL_WIDTH] * (len(lines) - 1)]
    return [margin + line for margin, line in zip(margins, lines)]


def column(
    data: bytes, width: int, token: int | None = None, pointer: str | None = None
) -> list[Cell]:
    """The lines of a text. A long one is cut around its marked token, which may be missing."""
    lines = (
        [line.removesuffix(b"\r") for line in data.removesuffix(b"\n").split(b"\n")]
        if data.strip()
        else []
    )
    marked_line, start, end = _place_of(data, lines, token)
    shown = range(len(lines))
    if len(lines) > MOST_LINES or marked_line > 2 * LINES_AROUND:
        first = max(0, marked_line - LINES_AROUND)
        shown = shown[first : first + (MOST_LINES if token is None else 2 * LINES_AROUND)]
    cells = [Cell(f"... {shown.start:,} lines before")] if shown and shown.start else []
    for number in shown:
        marked = number == marked_line and token is not None
        cells.append(_fitted(lines[number], width, *((start, end) if marked else (0, 0))))
        if marked and pointer is not None:
            indent = " " * display_width(cells[-1].text[: cells[-1].start])
            cells.append(Cell(f"{indent}^ {pointer}".rstrip(), len(indent), len(indent) + 1))
    if shown and shown.stop < len(lines):
        cells.append(Cell(f"... {len(lines) - shown.stop:,} more lines"))
    return cells or [Cell("(nothing)")]


def side_by_side(columns: dict[str, list[Cell]], width: int, style: Style) -> list[str]:
    """What does not fit goes below. Marked stretches are red in the last column, else green."""
    titles = list(columns)
    widths = {
        title: max(len(title), *(display_width(cell.text) for cell in cells))
        for title, cells in columns.items()
    }
    if len(titles) > 1 and 2 + sum(widths.values()) + len(_GAP) * (len(titles) - 1) > width:
        first, rest = (
            {titles[0]: columns[titles[0]]},
            {title: columns[title] for title in titles[1:]},
        )
        return [*side_by_side(first, width, style), "", *side_by_side(rest, width, style)]

    def painted(title: str, cell: Cell) -> str:
        paint = style.red if title == "yours" else style.green
        text, start, end = cell
        padding = " " * (widths[title] - display_width(text))
        return text[:start] + paint(text[start:end]) + text[end:] + padding

    header = _GAP.join(style.dim(title) + " " * (widths[title] - len(title)) for title in titles)
    rows = zip_longest(*columns.values(), fillvalue=Cell(""))
    body = (_GAP.join(map(painted, titles, row)) for row in rows)
    return [f"  {line}".rstrip() for line in (header, *body)]


def _place_of(data: bytes, lines: Sequence[bytes], token: int | None) -> tuple[int, int, int]:
    if token is None or not lines:
        return 0, 0, 0
    match = next(islice(re.finditer(rb"\S+", data), token, None), None)
    if not match:
        return len(lines) - 1, len(lines[-1]) + 1, len(lines[-1]) + 1
    line_start = data.rfind(b"\n", 0, match.start()) + 1
    return data.count(b"\n", 0, line_start), match.start() - line_start, match.end() - line_start


def _fitted(line: bytes, width: int, start: int, end: int) -> Cell:
    skipped = start - width // 2 if end > width - 4 and start > width // 2 else 0
    parts = (
        line[skipped:start].ljust(start - skipped),
        line[start:end][:width],
        line[end : end + 4 * width],
    )
    before, marked, after = (printable(as_text(part)).replace("\t", " ") for part in parts)
    before = f"...{before[3:]}" if skipped else before
    text = before + marked + after
    if len(text) > width:
        text = text[: width - 3] + "..."
    return Cell(text, len(before), len(before) + len(marked))
