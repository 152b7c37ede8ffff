"""A test case as tables whose sizes are tied to the numbers that count them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Union

from stressdiff.shrink.text.template import FEW_SYMBOLS, FREE, INTEGER, OWN, Counted, Part, Template

Token = Union[int, bytes]
Table = list[list[Token]]
Tables = list[Table]
Spot = tuple[int, int, int]  # A table, a row and a column.

_LAYOUT = re.compile(rb"([ \t]*)(?:\S+(?:(\s+)\S)?)?")


class Spacing(NamedTuple):
    indent: bytes
    gap: bytes
    ending: bytes

    @classmethod
    def of(cls, line: bytes) -> Spacing:
        match = _LAYOUT.match(line)
        assert match
        indent = match[1] if line.strip() else b""
        return cls(indent, match[2] or b" ", line[len(line.rstrip()) :].rstrip(b"\n") + b"\n")


class Printer(NamedTuple):
    """All that is needed to print cases as the original was printed."""

    parts: tuple[Part, ...]
    spacings: list[Spacing]
    case_count: Spacing | None
    final_newline: bool
    end_marker: bytes  # The last line, if it only says that the input ends.

    def print_case(self, case: Tables) -> bytes:
        lines = []
        for part, spacing, table in zip(self.parts, self.spacings, case):
            gap = b"" if part.characters else spacing.gap
            for row in table:
                cells = [len(row), *row] if part.columns == OWN else row
                tokens = [b"%d" % cell if isinstance(cell, int) else cell for cell in cells]
                lines.append(spacing.indent + gap.join(tokens) + spacing.ending)
        return b"".join(lines)

    def ends_early(self, printed: bytes) -> bool:
        """Whether a case starts with the end marker, or in a plain list has it anywhere."""
        lines = printed.splitlines()[: None if self.parts[0].rows == FREE else 1]
        return bool(self.end_marker) and self.end_marker.split() in map(bytes.split, lines)

    def join(self, printed: Sequence[bytes]) -> bytes:
        text = b"".join(printed) + self.end_marker
        if self.case_count:
            text = b"%s%d%s%s" % (
                self.case_count.indent,
                len(printed),
                self.case_count.ending,
                text,
            )
        return text if self.final_newline else text[:-1].removesuffix(b"\r")


def read_printer(template: Template, lines: Sequence[bytes]) -> Printer:
    final_newline = lines[-1].endswith(b"\n")
    spacings = [Spacing.of(lines[span.start]) for span in template.cases[0]]
    if not final_newline and lines[0].endswith(b"\r\n"):
        spacings[-1] = Spacing.of(lines[template.cases[0][-1].start].rstrip(b"\r\n") + b"\r\n")
    case_count = Spacing.of(lines[0]) if template.has_case_count else None
    marker = lines[-1].removesuffix(b"\n") + b"\n" if template.has_end_marker else b""
    return Printer(template.parts, spacings, case_count, final_newline, marker)


def read_case(parts: Sequence[Part], spans: Sequence[range], lines: Sequence[bytes]) -> Tables:
    return [[_read_row(part, lines[at].split()) for at in span] for part, span in zip(parts, spans)]


def _read_row(part: Part, tokens: list[bytes]) -> list[Token]:
    if part.characters:
        return [tokens[0][at : at + 1] for at in range(len(tokens[0]))]
    cells = tokens[1:] if part.columns == OWN else tokens
    return [int(token) if INTEGER.fullmatch(token) else token for token in cells]


def with_cells(case: Tables, cells: Mapping[Spot, Token]) -> Tables:
    """A copy that shares the rows that do not change."""
    copy = [list(table) for table in case]
    for table, row in {spot[:2] for spot in cells}:
        copy[table][row] = list(case[table][row])
    for (table, row, column), cell in cells.items():
        copy[table][row][column] = cell
    return copy


class Field(NamedTuple):
    """Cells that mean the same: a header's token, a column of records, or a whole array or grid."""

    table: int
    column: int | None = None
    kind: Token | None = None  # Only the records that start with this: one type of query.

    def spots(self, case: Tables) -> Iterator[Spot]:
        for at, row in enumerate(case[self.table]):
            if self.column is None:
                yield from ((self.table, at, column) for column in range(len(row)))
            elif self._selects(row):
                yield self.table, at, self.column

    def cells(self, case: Tables) -> list[Token]:
        if self.column is None:
            return [cell for row in case[self.table] for cell in row]
        return [row[self.column] for row in case[self.table] if self._selects(row)]

    def numbers(self, case: Tables) -> list[int]:
        return [cell for cell in self.cells(case) if isinstance(cell, int)]

    def _selects(self, row: list[Token]) -> bool:
        return len(row) > (self.column or 0) and self.kind in (None, row[0])


def find_fields(parts: Sequence[Part], case: Tables) -> list[Field]:
    """Queries of several types have fields for each type."""
    fields = []
    for at, (part, table) in enumerate(zip(parts, case)):
        if part.columns is not None:
            fields.append(Field(at))
            continue
        if part.rows and _has_kinds(table):
            widths = {row[0]: len(row) for row in table}
            fields += [Field(at, n, kind) for kind in widths for n in range(1, widths[kind])]
            if _is_uniform(table):  # Low numbers in front may be vertices just as well.
                fields += [Field(at, column) for column in range(len(table[0]))]
        else:
            fields += [Field(at, column) for column in range(max(map(len, table), default=0))]
    return fields


def _has_kinds(table: Table) -> bool:
    if not table or not all(table):
        return False
    kinds = {row[0] for row in table}
    if _is_uniform(table):
        return len(table[0]) > 2 and kinds <= {0, 1, 2, 3, 4}
    return len(table) > 1 and len(kinds) <= FEW_SYMBOLS


def _is_uniform(table: Table) -> bool:
    return all(len(row) == len(table[0]) and not _is_word(row[0]) for row in table)


def _is_word(cell: Token) -> bool:
    return isinstance(cell, bytes) and not cell[-1:].isdigit()


def is_complete(case: Tables, original: Tables) -> bool:
    """No table and no line has become empty."""
    return all(new and all(new) for new, old in zip(case, original) if old and all(old))


def counted_lengths(part: Part) -> list[Counted]:
    return [length for length in (part.rows, part.columns) if isinstance(length, Counted)]


def has_own_rows(part: Part) -> bool:
    """Whether each line may be shortened by itself."""
    return part.columns in (OWN, FREE)
