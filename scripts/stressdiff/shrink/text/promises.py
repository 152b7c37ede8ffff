"""Everything that holds in the original and might be a rule of the problem.

With no validator, a candidate must keep all of it. A promise that held by chance only costs a
larger result; one that is missed costs an invalid result.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

from stressdiff.shrink.text import shapes
from stressdiff.shrink.text.case import Case, Cell, Field, Table
from stressdiff.shrink.text.outline import Outline, Size
from stressdiff.shrink.text.template import FREE, OWN

Promise = Callable[[Case], bool]

COMPARISONS = (operator.le, operator.lt, operator.ge, operator.gt, operator.ne)
MANY = 8  # Values, for a pattern among them not to be chance.
WIDEST_RECORD = 8


def find_promises(outline: Outline, original: Case) -> list[Promise]:
    sources = (_of_values, _of_limits, _of_records, _of_text, _of_graphs)
    guesses = (guess for source in sources for guess in source(outline, original))
    return [guess for guess in guesses if guess(original)]


def _on(field: Field, check: Callable[..., bool], *args: Any) -> Promise:
    return lambda case: check(field.cells(case), *args)


def _of_values(outline: Outline, original: Case) -> Iterator[Promise]:
    # First, since the other promises compare the cells.
    for field in outline.numeric:
        yield _on(field, lambda cells: all(isinstance(cell, int) for cell in cells))
    for field, symbols in outline.alphabets.items():
        yield _on(field, set(symbols).issuperset)
    for field, first in outline.permutations.items():
        yield _on(field, shapes.is_permutation, first)
    for field, numbers in outline.numeric.items():
        least = min(numbers)
        # A least value that repeats is likely to be the bound itself.
        is_bound = numbers.count(least) > 1 and field not in outline.endpoints
        floor = least if is_bound else min(least, 1)
        if floor >= 0:
            yield _on(field, lambda cells, floor: min(cells, default=floor) >= floor, floor)
        yield _on(field, lambda cells: max(cells, default=-1) < 0)
        if len(numbers) > 1:
            yield from (_on(field, shape) for shape in shapes.LIST_SHAPES)
        if len(numbers) >= MANY:
            yield _on(field, lambda cells, odd: all(n % 2 == odd for n in cells), least % 2)
        if field.column is None and len(original[field.table]) > 1:
            for shape in shapes.LIST_SHAPES:
                yield partial(_in_each_row, field.table, shape)


def _in_each_row(table: int, shape: Callable[[Any], bool], case: Case) -> bool:
    return all(map(shape, case[table]))


def _of_limits(outline: Outline, original: Case) -> Iterator[Promise]:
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
                yield partial(_stays_below, field, scalar, gap)
        for at, part in enumerate(outline.parts):
            if part.columns in (FREE, OWN) and part.rows is None:
                yield from (partial(_stays_inside, field, at, gap) for gap in (0, 1))
    lines = [at for at, part in enumerate(outline.parts) if part.columns == FREE and not part.rows]
    for first, second in combinations(lines, 2):
        for compare in (operator.le, operator.ge):
            yield partial(_compares_lengths, first, second, compare)


def _stays_below(field: Field, scalar: Field, gap: int, case: Case) -> bool:
    return max(field.numbers(case), default=0) + gap <= scalar.numbers(case)[0]


def _stays_inside(field: Field, table: int, gap: int, case: Case) -> bool:
    return max(field.numbers(case), default=0) + gap <= len(case[table][0])


def _compares_lengths(first: int, second: int, compare: Any, case: Case) -> bool:
    return bool(compare(len(case[first][0]), len(case[second][0])))


def _of_records(outline: Outline, original: Case) -> Iterator[Promise]:
    """No new types of query; l <= r and u != v, between columns or arrays of one length."""
    for table in {field.table for field in outline.fields if field.kind is not None}:
        yield _on(Field(table, 0), set(Field(table, 0).cells(original)).issuperset)
    lists = [field for field in outline.numeric if field not in outline.scalars]
    for left, right in combinations(lists, 2):
        same_rows = (left.table, left.kind) == (right.table, right.kind)
        parallel = left.column is None and outline.parts[left.table] == outline.parts[right.table]
        if (same_rows and (right.column or 0) < WIDEST_RECORD) or parallel:
            yield from (partial(_compares, left, right, compare) for compare in COMPARISONS)
            yield partial(_on_edges, left, right, shapes.is_distinct)


def _compares(left: Field, right: Field, compare: Any, case: Case) -> bool:
    return all(map(compare, left.cells(case), right.cells(case)))


def _on_edges(left: Field, right: Field, shape: Callable[[shapes.Edges], bool], case: Case) -> bool:
    return shape(list(zip(left.numbers(case), right.numbers(case))))


def _of_text(outline: Outline, original: Case) -> Iterator[Promise]:
    """Brackets stay balanced, a maze keeps its one start, a matrix stays symmetric."""
    for field in outline.fields:
        cells, table = field.cells(original), original[field.table]
        if b"(" in cells:
            yield _on(field, shapes.is_balanced)
            yield partial(_in_each_row, field.table, shapes.is_balanced)
        if field.column is None and len(table) > 1 and field in outline.alphabets:
            if len(set(cells)) <= 6:
                marks = shapes.unique_cells(cells)
                yield _on(field, lambda cells, marks: marks <= shapes.unique_cells(cells), marks)
            if outline.parts[field.table].characters:
                yield partial(_on_table, field.table, partial(_has_corners, table[0][:1]))
        if outline.parts[field.table].characters and len(set(cells)) > 2:
            yield partial(_in_each_row, field.table, lambda row: row[:1] != [b"0"])
        if field.column is None and len(table) > 2 and len(table) == len(table[0]):
            for shape in (shapes.is_symmetric, shapes.has_even_diagonal):
                yield partial(_on_table, field.table, shape)
    for at, part in enumerate(outline.parts):
        if part.columns == FREE and part.rows:
            yield partial(_on_table, at, lambda rows: len(set(map(len, rows))) == 1)
            yield partial(_on_table, at, lambda rows: shapes.is_distinct(list(map(tuple, rows))))


def _has_corners(corner: list[Cell], rows: Table) -> bool:
    """A path across a grid often needs both its ends open."""
    return rows[0][:1] == rows[-1][-1:] == corner


def _on_table(table: int, shape: Callable[[Any], bool], case: Case) -> bool:
    return shape(case[table])


def _of_graphs(outline: Outline, original: Case) -> Iterator[Promise]:
    for size in outline.sizes:
        for left, right in outline.edge_fields(size):
            yield from (partial(_on_edges, left, right, shape) for shape in shapes.EDGE_SHAPES)
            yield partial(_stays_connected, left, right, size)
        for field in outline.parent_fields(size):
            yield partial(_on_parents, field, size, lambda edges, _: shapes.is_acyclic(edges))
            yield partial(_on_parents, field, size, shapes.is_connected)
            yield partial(_on_parents, field, size, lambda edges, _: all(a > b for a, b in edges))


def _stays_connected(left: Field, right: Field, size: Size, case: Case) -> bool:
    return _on_edges(left, right, partial(shapes.is_connected, size=size.of(case)), case)


def _on_parents(field: Field, size: Size, shape: Callable[..., bool], case: Case) -> bool:
    return shape(parent_edges(field, size, case), size.of(case))


def parent_edges(field: Field, size: Size, case: Case) -> shapes.Edges:
    """Each item and its parent. A root has none, or one below the first item."""
    parents, first = field.numbers(case), size.references[field]
    children = enumerate(parents, first + size.of(case) - len(parents))
    return [(child, parent) for child, parent in children if parent >= first]
