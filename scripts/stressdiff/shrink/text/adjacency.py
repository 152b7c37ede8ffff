"""Graphs that are given as a line for each vertex, which lists its neighbours.

The lines look like independent test cases, but they name each other, so none can go alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from stressdiff.shrink.shrinker import Shrinker
from stressdiff.shrink.steps import descend, sweep
from stressdiff.shrink.text import properties
from stressdiff.shrink.text.tables import Spacing
from stressdiff.shrink.text.template import INTEGER

FEWEST_VERTICES = 3  # With fewer, any lines of small numbers look like a graph.
MOST_LEADING = 3  # Numbers before the neighbours: the vertex, a value of its own, its degree.
PIECES = 64  # The most slices that the vertices are cut into.


class Vertex(NamedTuple):
    leading: list[int]
    arcs: dict[int, list[int]]  # Each neighbour, counted from 0, and the weight after it if any.


class Lists(NamedTuple):
    """How the lines are written, and what they hold."""

    header: list[int]
    vertices: list[Vertex]
    first: int  # The number of the first vertex.
    marker: list[int]  # What ends each line: nothing, or a number such as -1.
    has_more: bool  # Whether the input has other parts, whose meaning is not known.


def find_lists(lines: Sequence[list[bytes]]) -> Lists | None:
    """Looks after the first line, and after the second, where a first test case would start."""
    for start in (1, 2):
        header = _numbers(lines[start - 1]) if len(lines) > start else None
        rows = (
            [_numbers(line) for line in lines[start : start + max(0, header[0])]] if header else []
        )
        whole = [row for row in rows if row is not None]
        if not header or not FEWEST_VERTICES <= len(whole) == header[0]:
            continue
        if len(set(map(len, whole))) == 1:
            continue
        markers = [each for each in ([-1], [0]) if all(row[-1:] == each for row in whole)]
        readings = product([*markers, []], range(MOST_LEADING + 1), (1, 2), (1, 0))
        found = [
            Lists(header, vertices, first, marker, len(lines) > 1 + len(whole))
            for marker, leading, stride, first in readings
            if (vertices := _read_vertices(whole, marker, leading, stride, first))
        ]
        if found:
            return max(found, key=_evidence)
    return None


def _numbers(line: list[bytes]) -> list[int] | None:
    return list(map(int, line)) if all(map(INTEGER.fullmatch, line)) else None


def _read_vertices(
    rows: list[list[int]], marker: list[int], leading: int, stride: int, first: int
) -> list[Vertex] | None:
    vertices = []
    for own, row in enumerate(rows):
        listed = row[leading : len(row) - len(marker)]
        arcs = {
            listed[at] - first: listed[at + 1 : at + stride] for at in range(0, len(listed), stride)
        }
        fits = len(row) >= leading + len(marker) and len(arcs) * stride == len(listed)
        if not fits or own in arcs or not all(0 <= head < len(rows) for head in arcs):
            return None
        vertices.append(Vertex(row[:leading], arcs))
    # Numbers that never come near the number of lines are just values.
    return (
        vertices
        if 2 * max(max(each.arcs, default=0) for each in vertices) + 2 >= len(rows)
        else None
    )


def _evidence(lists: Lists) -> tuple[bool, bool, int]:
    """Of two readings that fit, the one that explains more is right."""
    vertices = lists.vertices
    return _is_symmetric(vertices), _degree_column(vertices), -len(vertices[0].leading)


def _degree_column(vertices: list[Vertex]) -> bool:
    return all(each.leading[-1:] == [len(each.arcs)] for each in vertices)


def _is_symmetric(vertices: list[Vertex]) -> bool:
    return all(vertices[head].arcs.get(tail) == weight for tail, head, weight in _arcs(vertices))


def _arcs(vertices: list[Vertex]) -> Iterator[tuple[int, int, list[int]]]:
    for tail, vertex in enumerate(vertices):
        yield from ((tail, head, weight) for head, weight in vertex.arcs.items())


def _properties(vertices: list[Vertex]) -> list[bool]:
    edges = [(tail, head) for tail, head, _ in _arcs(vertices)]
    return [
        _is_symmetric(vertices),
        properties.is_connected(edges, len(vertices)),
        len(set(map(frozenset, edges))) < len(vertices),  # With the one above: it is a tree.
        properties.is_acyclic(edges),
        properties.is_distinct([head for _, head in edges]),
        all(head != 0 for _, head in edges),
        all(tail < head for tail, head in edges),
        all(tail > head for tail, head in edges),
        all(each.arcs for each in vertices),
        all(list(each.arcs) == sorted(each.arcs) for each in vertices),
    ]


def shrink_lists(shrinker: Shrinker[bytes], lists: Lists, first_line: bytes) -> bool:
    """Deletes vertices and lowers weights. False if the input has parts that are not understood."""
    arcs = sum(len(each.arcs) for each in lists.vertices)
    if lists.has_more or lists.header[1:] not in ([], [arcs], [arcs // 2]):
        return False
    _Graph(shrinker, lists, Spacing.of(first_line).ending).shrink()
    return True


class _Graph:
    def __init__(self, shrinker: Shrinker[bytes], lists: Lists, ending: bytes) -> None:
        self._shrinker = shrinker
        self._lists = lists
        self._ending = ending
        self._vertices = lists.vertices
        self._properties = _properties(lists.vertices)
        self._has_degrees = _degree_column(lists.vertices)
        self._has_names = all(
            each.leading[:1] == [name] for name, each in enumerate(lists.vertices, lists.first)
        )
        self._arc_count = sum(len(each.arcs) for each in lists.vertices)

    def shrink(self) -> None:
        before = None
        while self._vertices is not before:
            before = self._vertices
            sweep(lambda: len(self._vertices), self._delete, PIECES)
            heaviest = max(
                (max(each, default=0) for _, _, each in _arcs(self._vertices)), default=0
            )
            descend(heaviest, self._cap_weights)

    def _delete(self, start: int, stop: int) -> bool:
        """The vertices merge into their nearest neighbours, or else their arcs go with them."""
        staying = [*range(start), *range(stop, len(self._vertices))]
        edges = [(tail, head) for tail, head, _ in _arcs(self._vertices)]
        merged = properties.nearest_sources(edges, staying)
        return len(staying) > 1 and any(
            self._offer(self._contracted(staying, heirs))
            for heirs in (merged, dict(zip(staying, staying)))
        )

    def _contracted(self, staying: list[int], heirs: dict[int, int]) -> list[Vertex]:
        names = {old: new for new, old in enumerate(staying)}
        arcs: list[dict[int, list[int]]] = [{} for _ in staying]
        for tail, head, weight in _arcs(self._vertices):
            if tail in heirs and head in heirs and heirs[tail] != heirs[head]:
                own, other = arcs[names[heirs[tail]]], names[heirs[head]]
                own[other] = min(own.get(other, weight), weight)
        return [
            Vertex(self._vertices[old].leading, dict(sorted(each.items())))
            for old, each in zip(staying, arcs)
        ]

    def _cap_weights(self, cap: int) -> bool:
        return cap > 0 and self._offer(
            [
                Vertex(leading, {head: [min(*each, cap)] for head, each in arcs.items()})
                for leading, arcs in self._vertices
            ]
        )

    def _offer(self, vertices: list[Vertex]) -> bool:
        self._shrinker.still_fails.check_budget()
        kept = all(now or not was for was, now in zip(self._properties, _properties(vertices)))
        if not (kept and self._shrinker.offer(self._print(vertices))):
            return False
        self._vertices = vertices
        return True

    def _print(self, vertices: list[Vertex]) -> bytes:
        first, arcs = self._lists.first, sum(len(each.arcs) for each in vertices)
        edges = [arcs if n == self._arc_count else arcs // 2 for n in self._lists.header[1:]]
        rows = [[len(vertices), *edges]]
        for name, vertex in enumerate(vertices, first):
            row = list(vertex.leading)
            if self._has_names:
                row[0] = name
            if self._has_degrees:
                row[-1] = len(vertex.arcs)
            row += [n for head, weight in vertex.arcs.items() for n in (head + first, *weight)]
            rows.append(row + self._lists.marker)
        return b"".join(b" ".join(b"%d" % n for n in row) + self._ending for row in rows)
