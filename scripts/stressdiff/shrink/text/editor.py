"""The passes on one test case. They edit tables, so a count keeps matching what it counts."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from stressdiff.shrink.shrinker import StillFails
from stressdiff.shrink.steps import SHORT, descend, sweep
from stressdiff.shrink.text.constraints import Constraint
from stressdiff.shrink.text.deletion import deletions
from stressdiff.shrink.text.outline import Outline, Size
from stressdiff.shrink.text.properties import character_class
from stressdiff.shrink.text.tables import (
    Field,
    Spot,
    Tables,
    Token,
    has_own_rows,
    is_complete,
    with_cells,
)
from stressdiff.shrink.text.template import FREE, Counted

DECIMAL = re.compile(rb"(-?)(\d{1,18})\.(\d{1,18})")
COARSE_PIECES = 16  # A coarse pass cuts a list into no more slices than this.


class Editor:
    def __init__(
        self,
        still_fails: StillFails,
        case: Tables,
        outline: Outline,
        constraints: list[Constraint],
        offer: Callable[[Tables], bool],
    ) -> None:
        self._still_fails = still_fails
        self.case = case
        self._outline = outline
        self._constraints = constraints
        self._offer_case = offer
        # Some of the candidates that each constraint has refused since the last step: one for each
        # power of two of their number of tokens.
        self.refused: dict[tuple[Constraint, int], Tables] = {}

    def shrink(self, *, coarse: bool) -> None:
        """Large steps first, until they stop working."""
        for pieces in (4, COARSE_PIECES) if coarse else (4, 64, sys.maxsize):
            before = None
            while self.case is not before:
                before = self.case
                self._delete_items(pieces)
                if self.case is before:
                    self._flatten_values(pieces)
        for size in self._outline.sizes:
            descend(self._size(size), partial(self._keep_first, size))
        for field in [] if coarse else self._value_fields():
            self._lower_values(field)

    def _offer(self, cases: Iterable[Tables]) -> bool:
        for case in cases:
            self._still_fails.check_budget()
            if not is_complete(case, self.case):
                continue
            broken = next((each for each in self._constraints if not each.holds(case)), None)
            if broken:
                self.refused.setdefault((broken, _token_count(case).bit_length()), case)
            elif self._offer_case(case):
                self.case, self.refused = case, {}
                return True
        return False

    def _set(self, cells: Mapping[Spot, Token]) -> bool:
        changes = {s: cell for s, cell in cells.items() if self.case[s[0]][s[1]][s[2]] != cell}
        return bool(changes) and self._offer([with_cells(self.case, changes)])

    def _delete_items(self, pieces: int) -> None:
        """`3 / 5 7 9` to `2 / 5 9`: likewise rows, columns, characters and vertices."""
        # A size of 10**9 that only limits other numbers is not to be tried item by item.
        pieces = min(pieces, SHORT + _token_count(self.case))
        for size in self._outline.sizes:
            sweep(partial(self._size, size), partial(self._delete_counted, size), pieces)
        for at, part in enumerate(self._outline.parts):
            if part.rows == FREE:
                sweep(partial(self._height, at), partial(self._delete_rows, at), pieces)
            if has_own_rows(part) and self._height(at) <= pieces:
                for row in range(self._height(at)):
                    width = partial(self._width, at, row)
                    sweep(width, partial(self._delete_cells, at, row), pieces)

    def _size(self, size: Size) -> int:
        return size.of(self.case)

    def _height(self, table: int) -> int:
        return len(self.case[table])

    def _width(self, table: int, row: int) -> int:
        return len(self.case[table][row])

    def _delete_counted(self, size: Size, start: int, stop: int) -> bool:
        return self._offer(deletions(self._outline, self.case, size, range(start, stop)))

    def _keep_first(self, size: Size, kept: int) -> bool:
        return self._delete_counted(size, kept, self._size(size))

    def _delete_rows(self, table: int, start: int, stop: int) -> bool:
        case = list(self.case)
        case[table] = case[table][:start] + case[table][stop:]
        return self._offer([case])

    def _delete_cells(self, table: int, row: int, start: int, stop: int) -> bool:
        case = [list(each) for each in self.case]
        case[table][row] = case[table][row][:start] + case[table][row][stop:]
        return self._offer([case])

    def _value_fields(self) -> list[Field]:
        return [field for field in self._outline.fields if field not in self._outline.counts]

    def _flatten_values(self, pieces: int) -> None:
        """`80 31 97 31` to `2 1 3 1`, in the same order, or to `0 0 97 0`: many at a time."""
        for field in self._value_fields():
            spots = list(field.spots(self.case))
            if field in self._outline.numeric and field not in self._outline.alphabets:
                self._squeeze([each for each in self._value_fields() if each.table == field.table])
                self._squeeze([field])
            sweep(spots.__len__, partial(self._flatten, field, spots), pieces)

    def _squeeze(self, fields: list[Field]) -> None:
        cells = {
            spot: cell
            for field in fields
            for spot, cell in zip(field.spots(self.case), field.cells(self.case))
            if isinstance(cell, int) and cell
        }
        ranks = {value: n for n, value in enumerate(sorted(set(map(abs, cells.values()))), 1)}
        self._set({spot: ranks[abs(n)] * (1 if n > 0 else -1) for spot, n in cells.items()})

    def _flatten(self, field: Field, spots: list[Spot], start: int, stop: int) -> bool:
        if field not in self._outline.alphabets:
            plain = [0, 1] if field in self._outline.numeric else []
            return any(self._set(dict.fromkeys(spots[start:stop], cell)) for cell in plain)
        cells = {spot: self.case[spot[0]][spot[1]][spot[2]] for spot in spots[start:stop]}
        options = {cell: self._substitutes(field, cell) for cell in set(cells.values())}
        return any(
            self._set({spot: options[cell][: nth + 1][-1] for spot, cell in cells.items()})
            for nth in (0, 1)
        )

    def _substitutes(self, field: Field, cell: Token) -> list[Token]:
        """In a word, a letter stays a letter. In a grid, any symbol may stand anywhere."""
        symbols, part = self._outline.alphabets[field], self._outline.parts[field.table]
        if isinstance(part.rows, Counted) and isinstance(part.columns, Counted):
            return symbols
        return [each for each in symbols if character_class(each) == character_class(cell)] or [
            cell
        ]

    def _lower_values(self, field: Field) -> None:
        """`83412` to `900`: equal values together, then each alone."""
        equal: dict[Token, list[Spot]] = {}
        for spot, cell in zip(field.spots(self.case), field.cells(self.case)):
            equal.setdefault(cell, []).append(spot)
        groups = [spots for spots in equal.values() if len(spots) > 1]
        for spots in groups + [[spot] for spot in field.spots(self.case)]:
            self._lower(field, spots)

    def _lower(self, field: Field, spots: list[Spot]) -> None:
        def attempt(new: Token) -> bool:
            return self._set(dict.fromkeys(spots, new))

        table, row, column = spots[0]
        cell = self.case[table][row][column]
        if field in self._outline.alphabets:
            any(map(attempt, self._substitutes(field, cell)[:4]))
        elif isinstance(cell, int):
            sign = -1 if cell < 0 and not attempt(-cell) else 1
            descend(abs(cell), lambda value: attempt(sign * value))
        elif match := DECIMAL.fullmatch(cell):
            # A decimal keeps its sign and its number of places, and stays away from 0.
            minus, whole, places = match.groups()
            fractions = [b"0" * len(places), places]
            descend(
                int(whole) + 1,
                lambda value: any(
                    attempt(b"%s%d.%s" % (minus, value, each)) for each in fractions if value
                ),
            )


def _token_count(case: Tables) -> int:
    return sum(len(row) for table in case for row in table)
