"""Infers constraints: everything that holds in the original and might be a rule of the problem.

With no validator, a candidate must keep all of them. One that held by chance only costs a larger
result; one that is missed costs an invalid result.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from stressdiff.shrink.text import properties
from stressdiff.shrink.text.outline import Outline, Size
from stressdiff.shrink.text.tables import Field, Table, Tables, Token
from stressdiff.shrink.text.template import FREE, OWN

COMPARISONS = {
    operator.le: "at most",
    operator.lt: "below",
    operator.ge: "at least",
    operator.gt: "above",
    operator.ne: "different from",
}
MANY = 8  # Values, for a pattern among them not to be chance.
WIDEST_RECORD = 8  # Columns further right are not compared, since pairs grow quadratically.
MOST_MARKS = 6  # Kinds of cell in a grid such as a maze, where one that occurs once is special.


class Constraint(NamedTuple):
    holds: Callable[[Tables], bool]
    rule: str  # A clause for the user, with {} for each of the fields.
    fields: tuple[Field, ...]


def infer_constraints(outline: Outline, original: Tables) -> list[Constraint]:
    sources = (_of_values, _of_limits, _of_records, _of_rows, _of_text, _of_graphs)
    guesses = (guess for source in sources for guess in source(outline, original))
    return [guess for guess in guesses if guess.holds(original)]


def _on_field(field: Field, rule: str, check: Callable[..., bool], *args: Any) -> Constraint:
    return Constraint(lambda case: check(field.cells(case), *args), f"{{}} must {rule}", (field,))


def _on_table(table: int, rule: str, check: Callable[..., bool], *args: Any) -> Constraint:
    return Constraint(lambda case: check(case[table], *args), f"{{}} must {rule}", (Field(table),))


def _on_each_row(table: int, rule: str, check: Callable[[Any], bool]) -> Constraint:
    return _on_table(table, f"{rule}, line by line", lambda rows: all(map(check, rows)))


def _on_pair(left: Field, right: Field, rule: str, check: Callable[..., bool]) -> Constraint:
    return Constraint(lambda case: check(left.cells(case), right.cells(case)), rule, (left, right))


def _on_edges(left: Field, right: Field, rule: str, check: Callable[[Any], bool]) -> Constraint:
    rule = f"the pairs of {{}} and {{}} must {rule}"
    return _on_pair(left, right, rule, lambda tails, heads: check(list(zip(tails, heads))))


def _of_values(outline: Outline, original: Tables) -> Iterator[Constraint]:
    # First, since the other constraints compare the values.
    for field in outline.numeric:
        yield _on_field(field, "be numbers", lambda cells: set(map(type, cells)) <= {int})
    for field, symbols in outline.alphabets.items():
        yield _on_field(field, "use no new symbols", set(symbols).issuperset)
    for field, first in outline.permutations.items():
        yield _on_field(field, "be a permutation", properties.is_permutation, first)
    for field, numbers in outline.numeric.items():
        least = min(numbers)
        # A least value that repeats is likely to be the bound itself.
        is_bound = numbers.count(least) > 1 and field not in outline.endpoints
        floor = least if is_bound else min(least, 1)
        if floor >= 0:
            yield _on_field(field, f"be at least {floor}", _is_at_least, floor)
        yield _on_field(field, "be negative", lambda cells: max(cells, default=-1) < 0)
        if len(numbers) > 1:
            yield from (_on_field(field, *each) for each in properties.OF_LISTS.items())
        if len(numbers) >= MANY:
            yield _on_field(field, "be odd" if least % 2 else "be even", _has_parity, least % 2)
            yield _on_field(field, "count up by one", _counts_up, least)
        if field.column is None and len(original[field.table]) > 1:
            yield from (_on_each_row(field.table, *each) for each in properties.OF_LISTS.items())


def _is_at_least(numbers: list[int], floor: int) -> bool:
    return min(numbers, default=floor) >= floor


def _has_parity(numbers: list[int], parity: int) -> bool:
    return all(number % 2 == parity for number in numbers)


def _counts_up(numbers: list[int], first: int) -> bool:
    return numbers == list(range(first, first + len(numbers)))


def _of_limits(outline: Outline, original: Tables) -> Iterator[Constraint]:
    """Indices stay within 1..n, k stays at most n, and weights at most the capacity."""
    for field, numbers in outline.numeric.items():
        for scalar in outline.scalars:
            # That an earlier size is below a later one is nearly always chance.
            if outline.bounds(scalar, field) and not (field in outline.counts and field < scalar):
                limit = outline.numeric[scalar][0]
                # Unless the limit itself appears, the values may well be counted from 0.
                siblings = (each for each in outline.numeric if each.table == field.table)
                is_list = field not in outline.scalars
                reached = is_list and any(limit in outline.numeric[each] for each in siblings)
                gap = int(max(numbers) < limit and not reached and field not in outline.counts)
                rule = f"{{}} must be {'below' if gap else 'at most'} {{}}"
                yield _on_pair(field, scalar, rule, partial(_is_below_value, gap))
        for at, part in enumerate(outline.parts):
            if part.columns in (FREE, OWN) and part.rows is None:
                rule = "{} must be within the length of {}"
                for gap in (0,) if field in outline.counts else (0, 1):
                    yield _on_pair(field, Field(at), rule, partial(_is_below_length, gap))
    lines = [at for at, part in enumerate(outline.parts) if part.columns == FREE and not part.rows]
    for first, second in combinations(map(Field, lines), 2):
        for compare in (operator.le, operator.ge):
            rule = f"the length of {{}} must be {COMPARISONS[compare]} that of {{}}"
            yield _on_pair(first, second, rule, partial(_compares_lengths, compare))


def _is_below_value(gap: int, numbers: list[int], limit: list[int]) -> bool:
    return max(numbers, default=0) + gap <= limit[0]


def _is_below_length(gap: int, numbers: list[int], row: list[Token]) -> bool:
    return max(numbers, default=0) + gap <= len(row)


def _compares_lengths(compare: Any, first: list[Token], second: list[Token]) -> bool:
    return bool(compare(len(first), len(second)))


def _of_records(outline: Outline, original: Tables) -> Iterator[Constraint]:
    """No new types of query; l <= r and u != v, between columns or arrays of one length."""
    for table in {field.table for field in outline.fields if field.kind is not None}:
        kinds = set(Field(table, 0).cells(original))
        yield _on_field(Field(table, 0), "use no new types of query", kinds.issuperset)
    lists = [field for field in outline.numeric if field not in outline.scalars]
    for left, right in combinations(lists, 2):
        same_rows = (left.table, left.kind) == (right.table, right.kind)
        parallel = left.column is None and outline.parts[left.table] == outline.parts[right.table]
        if (same_rows and (right.column or 0) < WIDEST_RECORD) or parallel:
            for compare, words in COMPARISONS.items():
                rule = f"{{}} must be {words} {{}}"
                yield _on_pair(left, right, rule, partial(_compares_each, compare))
            yield _on_edges(left, right, "be distinct", properties.is_distinct)


def _compares_each(compare: Any, left: list[int], right: list[int]) -> bool:
    return all(map(compare, left, right))


def _of_rows(outline: Outline, original: Tables) -> Iterator[Constraint]:
    """A line that nothing counts may end in a marker, such as -1 or a full stop."""
    for at, (part, table) in enumerate(zip(outline.parts, original)):
        uncounted = part.columns == FREE or (part.rows and not part.columns and not part.width)
        if uncounted and table and len(table[0]) > 1:
            last = table[0][-1]
            if len(table) > 2 or properties.is_marker(last, table[0][:-1]):
                yield _on_each_row(at, "keep the end marker", partial(_ends_with, last))
        if part.columns == FREE and part.rows:
            yield _on_table(at, "be equally long", lambda rows: len(set(map(len, rows))) == 1)
            yield _on_table(at, "be distinct", lambda rows: len(set(map(tuple, rows))) == len(rows))


def _ends_with(marker: Token, row: list[Token]) -> bool:
    return len(row) > 1 and row[-1] == marker and row.count(marker) == 1


def _of_text(outline: Outline, original: Tables) -> Iterator[Constraint]:
    """Brackets stay balanced, a maze keeps its one start, a matrix stays symmetric."""
    for field in outline.fields:
        at = field.table
        cells, table, is_text = field.cells(original), original[at], outline.parts[at].characters
        if b"(" in cells:
            yield _on_field(field, "have balanced brackets", properties.is_balanced)
            yield _on_each_row(at, "have balanced brackets", properties.is_balanced)
        if field.column is None and len(table) > 1 and field in outline.alphabets:
            if len(set(cells)) <= MOST_MARKS:
                marks = properties.unique_cells(cells)
                yield _on_field(field, "keep each symbol that occurs once", _has_marks, marks)
            if is_text:
                yield _on_table(at, "keep the symbol in two corners", _has_corners, table[0][:1])
        if is_text and len(set(cells)) > 2:
            yield _on_each_row(at, "not start with 0", lambda row: row[:1] != [b"0"])
        if is_text and outline.parts[at].columns == FREE and len(cells) >= MANY:
            # `12+5*3` never has two operators together, nor one at either end.
            pairs = properties.neighbouring_classes(table)
            rule = "keep the order of letters, digits and signs"
            yield _on_table(at, rule, _has_only_neighbours, pairs)
        if field.column is None and len(table) > 2 and len(table) == len(table[0]):
            yield _on_table(at, "be symmetric", properties.is_symmetric)
            yield _on_table(at, "have one value on the diagonal", properties.has_even_diagonal)


def _has_marks(cells: list[Token], marks: set[Token]) -> bool:
    return marks <= properties.unique_cells(cells)


def _has_corners(rows: Table, corner: list[Token]) -> bool:
    """A path across a grid often needs both its ends open."""
    return rows[0][:1] == rows[-1][-1:] == corner


def _has_only_neighbours(rows: Table, pairs: set[tuple[str, str]]) -> bool:
    return properties.neighbouring_classes(rows) <= pairs


def _of_graphs(outline: Outline, original: Tables) -> Iterator[Constraint]:
    for size in outline.sizes:
        for left, right in outline.edge_fields(size):
            yield from (_on_edges(left, right, *each) for each in properties.OF_EDGES.items())
            rule = "the pairs of {} and {} must form a connected graph"
            yield Constraint(partial(_is_connected, left, right, size), rule, (left, right))
        for field in outline.parent_fields(size):
            for rule, check in _OF_PARENTS.items():
                holds = partial(_holds_of_parents, field, size, check)
                yield Constraint(holds, f"{{}} must be parents that {rule}", (field,))


_OF_PARENTS: dict[str, Callable[[Sequence[tuple[int, int]], int], bool]] = {
    "form no cycle": lambda edges, _: properties.is_acyclic(edges),
    "connect all vertices": properties.is_connected,
    "come before their children": lambda edges, _: all(a > b for a, b in edges),
}


def _is_connected(left: Field, right: Field, size: Size, case: Tables) -> bool:
    edges = list(zip(left.numbers(case), right.numbers(case)))
    return properties.is_connected(edges, size.of(case))


def _holds_of_parents(field: Field, size: Size, check: Callable[..., bool], case: Tables) -> bool:
    return check(parent_edges(field, size, case), size.of(case))


def parent_edges(field: Field, size: Size, case: Tables) -> properties.Edges:
    """Each item and its parent. A root has none, or one below the first item."""
    parents, first = field.numbers(case), size.references[field]
    children = enumerate(parents, first + size.of(case) - len(parents))
    return [(child, parent) for child, parent in children if parent >= first]
