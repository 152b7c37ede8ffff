"""What a case's numbers mean: which are sizes, and which name the items that a size counts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from stressdiff.shrink.text.properties import is_permutation
from stressdiff.shrink.text.tables import Field, Tables, counted_lengths, find_fields
from stressdiff.shrink.text.template import FEW_SYMBOLS, Part

MANY_VALUES = 20  # Enough for their least and greatest to show their range.
FAR_BELOW = 4


class Size(NamedTuple):
    """Header tokens that fall together, and the fields that name the items they count."""

    counts: list[Field]
    references: dict[Field, int]  # With the number of the first item.

    def of(self, case: Tables) -> int:
        return self.counts[0].numbers(case)[0]


class Outline:
    """Read once, from the original: in a small case every number looks like a count.

    When two numbers are equal there is no telling which one counts. With `joins_equal_counts`
    both do, and so they fall together.
    """

    def __init__(
        self, parts: Sequence[Part], case: Tables, joins_equal_counts: bool = True
    ) -> None:
        self.parts = parts
        self.fields = find_fields(parts, case)
        cells = {field: field.cells(case) for field in self.fields}
        self.numeric = {
            field: numbers
            for field in self.fields
            if len(numbers := field.numbers(case)) == len(cells[field]) > 0
        }
        self._tops = {field: max(numbers) for field, numbers in self.numeric.items()}
        self._heights = [len(table) for table in case]
        self.scalars = [field for field in self.numeric if parts[field.table].is_header]
        # Fields that repeat a few symbols, such as the moves 1 to 4, may use only those.
        self.alphabets = {
            field: sorted(symbols, key=lambda cell: (isinstance(cell, int), cell))
            for field, each in cells.items()
            for symbols in [set(each)]
            if parts[field.table].characters
            or (len(symbols) <= FEW_SYMBOLS and len(each) >= 4 * len(symbols))
        }
        self.permutations = {
            field: first
            for field, numbers in self.numeric.items()
            for first in (0, 1)
            if len(numbers) > 1 and is_permutation(numbers, first)
            if field.column is None or len(case[field.table][0]) == 1
        }
        self.sizes = self._find_sizes(joins_equal_counts)
        self.counts = {count for size in self.sizes for count in size.counts}
        # Vertices get new names as others go, however few of them a column happens to show.
        self.endpoints = {
            field for size in self.sizes for pair in self.edge_fields(size) for field in pair
        }
        for field in self.endpoints:
            self.alphabets.pop(field, None)

    def bounds(self, scalar: Field, field: Field) -> bool:
        """Whether the scalar may be a limit on the field, and is not just larger by chance."""
        limit, top = self.numeric[scalar][0], self._tops[field]
        if field == scalar or top > limit or limit < 1:
            return False
        if self._is_far_inside(field, limit):
            return False
        lengths = counted_lengths(self.parts[field.table])
        if scalar in (Field(each.part, each.column) for each in lengths):
            # The ends of m edges are below m because they are below n.
            tighter = (
                top <= self.numeric[each][0] < limit for each in self.scalars if each < scalar
            )
            return field.column is None or not any(tighter)
        # A list that is full of the digits 1 to 4 has a limit of 4.
        return not (field.column is None and field in self.alphabets and top < min(10, limit - 1))

    def _is_far_inside(self, field: Field, limit: int) -> bool:
        """Whether many values keep to a narrow range, which indices up to the limit would not.

        Parents may all be low, as in a star. But the root has none, or one that no other has.
        """
        numbers, top = self.numeric[field], self._tops[field]
        least = min(numbers)
        if len(numbers) < MANY_VALUES or least == top:
            return False
        is_array = len(numbers) == limit and numbers.count(least) > 1 and field.column is None
        return top - least < min(least, limit - top) or (is_array and top * FAR_BELOW < limit)

    def edge_fields(self, size: Size) -> list[tuple[Field, Field]]:
        """Neighbouring columns that both name this size's items."""
        pairs = (
            (field, field._replace(column=field.column + 1))
            for field in size.references
            if field.column == 0 and field not in self.scalars
        )
        return [
            (left, right)
            for left, right in pairs
            if right in size.references and len(self.numeric[right]) == self._heights[right.table]
        ]

    def parent_fields(self, size: Size) -> list[Field]:
        """Lists with one entry for each item, or for each but the first, that name items."""
        edges = {field for pair in self.edge_fields(size) for field in pair}
        total = self.numeric[size.counts[0]][0]
        return [
            field
            for field in size.references
            if field not in edges
            and field not in self.scalars
            and field not in self.permutations
            and total - len(self.numeric[field]) in (0, 1)
        ]

    def _find_sizes(self, joins_equal_counts: bool) -> list[Size]:
        used = {
            Field(each.part, each.column) for part in self.parts for each in counted_lengths(part)
        }
        groups: dict[object, list[Field]] = {}
        for scalar in self.scalars:
            key = self.numeric[scalar][0] if joins_equal_counts else scalar
            groups.setdefault(key, []).append(scalar)
        sizes = []
        for counts in groups.values():
            references = self._find_references(counts, used)
            has_edges = any(field.column == 1 and field not in self.scalars for field in references)
            if used.intersection(counts) or has_edges:
                sizes.append(Size(counts, references))
        return sizes

    def _find_references(self, counts: list[Field], used: set[Field]) -> dict[Field, int]:
        named = [
            field
            for field, numbers in self.numeric.items()
            if field not in counts
            and field not in used
            and self.bounds(counts[0], field)
            and min(numbers) >= -1
        ]
        from_zero = {field.table for field in named if min(self.numeric[field]) == 0}
        limit = self.numeric[counts[0]][0]
        reach_limit = {field.table for field in named if max(self.numeric[field]) == limit}
        return {field: int(field.table not in from_zero - reach_limit) for field in named}
