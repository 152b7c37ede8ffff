"""Takes some items out of a case: their lines and tokens, their count and their names."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from stressdiff.shrink.text.constraints import parent_edges
from stressdiff.shrink.text.outline import Outline, Size
from stressdiff.shrink.text.properties import is_distinct, nearest_sources
from stressdiff.shrink.text.tables import Field, Spot, Tables, Token, with_cells
from stressdiff.shrink.text.template import Counted, Length

T = TypeVar("T")


def deletions(outline: Outline, case: Tables, size: Size, doomed: range) -> Iterator[Tables]:
    """With the other items renamed, as vertices must be; then as they are, as values may be."""
    if not 0 < len(doomed) < size.of(case):
        return
    if size.references:
        renamed = with_cells(case, _renamings(outline, case, size, doomed))
        yield _cut(outline, renamed, size, doomed, contract=True)
    yield _cut(outline, case, size, doomed, contract=False)


def _renamings(outline: Outline, case: Tables, size: Size, doomed: range) -> dict[Spot, Token]:
    """A deleted vertex merges into its nearest neighbour, so that a tree stays a tree."""
    edges = []
    for left, right in outline.edge_fields(size):
        first = size.references[left]
        edges += [(u - first, v - first) for u, v in zip(left.numbers(case), right.numbers(case))]
    staying = sorted({item for edge in edges for item in edge if item not in doomed})
    heirs = nearest_sources(edges, staying)
    for side in (0, 1):
        # Where each line hangs a child from its parent, the parent is the heir.
        if is_distinct([edge[side] for edge in edges]):
            heirs.update(nearest_sources([edge for edge in edges if edge[side] in doomed], staying))
    cells: dict[Spot, Token] = {}
    for field, first in size.references.items():
        if field in outline.permutations:
            continue
        own_heirs = _ancestors(outline, case, size, field, doomed) or heirs
        for spot, name in zip(field.spots(case), field.numbers(case)):
            item = own_heirs.get(name - first, name - first)
            if item >= doomed.stop:
                item -= len(doomed)
            elif item in doomed:
                item = max(0, doomed.start - 1)
            cells[spot] = item + first
    return cells


def _ancestors(
    outline: Outline, case: Tables, size: Size, field: Field, doomed: range
) -> dict[int, int]:
    """In a list of parents, each deleted item's nearest ancestor that stays."""
    if field not in outline.parent_fields(size):
        return {}
    first = size.references[field]
    edges = [(child - first, parent - first) for child, parent in parent_edges(field, size, case)]
    upward = [(child, parent) for child, parent in edges if child in doomed]
    return nearest_sources(upward, sorted({parent for _, parent in upward if parent not in doomed}))


def _cut(outline: Outline, case: Tables, size: Size, doomed: range, contract: bool) -> Tables:
    counts: dict[Spot, Token] = {
        spot: size.of(case) - len(doomed) for count in size.counts for spot in count.spots(case)
    }
    graphs = {left.table for left, _ in outline.edge_fields(size)} if contract else set()
    result = list(case)
    for at, part in enumerate(outline.parts):
        if at in graphs and isinstance(part.rows, Counted):
            edges = _simple_edges(case[at])
            lost = len(case[at]) - len(edges)
            own = _is_counted_by(part.rows, size)
            if (lost == len(doomed)) if own else _may_lose(outline, part.rows, edges):
                result[at] = edges
                if not own:
                    counts[part.rows.part, 0, part.rows.column] = len(edges) - part.rows.offset
                continue
        rows = _without(case[at], part.rows, size, doomed)
        result[at] = [_without(row, part.columns, size, doomed) for row in rows]
    result = with_cells(result, counts)
    return with_cells(result, _closed_gaps(outline, result))


def _simple_edges(rows: list[list[Token]]) -> list[list[Token]]:
    edges: dict[frozenset[Token], list[Token]] = {}
    for row in rows:
        if row[0] != row[1]:
            edges.setdefault(frozenset(row[:2]), row)
    return list(edges.values())


def _may_lose(outline: Outline, length: Counted, edges: list[list[Token]]) -> bool:
    """Edges may go with their vertices, if their count counts nothing else."""
    count = Field(length.part, length.column)
    users = [
        each
        for part in outline.parts
        for each in (part.rows, part.columns)
        if isinstance(each, Counted) and Field(each.part, each.column) == count
    ]
    alone = any(size.counts == [count] for size in outline.sizes)
    return bool(edges) and alone and len(users) == length.scale == 1


def _is_counted_by(length: Length, size: Size) -> bool:
    return isinstance(length, Counted) and Field(length.part, length.column) in size.counts


def _without(things: list[T], length: Length, size: Size, doomed: range) -> list[T]:
    if not isinstance(length, Counted) or not _is_counted_by(length, size):
        return things
    start = max(0, doomed.start * length.scale + length.offset)
    return things[:start] + things[start + len(doomed) * length.scale :]


def _closed_gaps(outline: Outline, case: Tables) -> dict[Spot, Token]:
    """What is left of a permutation keeps its order, and becomes one again."""
    cells: dict[Spot, Token] = {}
    for field, first in outline.permutations.items():
        by_value = sorted(zip(field.numbers(case), field.spots(case)))
        cells.update({spot: value for value, (_, spot) in enumerate(by_value, first)})
    return cells
