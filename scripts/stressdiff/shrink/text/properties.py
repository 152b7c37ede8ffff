"""Properties that a problem statement may require of a list of values or of edges."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

Edges = Sequence[tuple[int, int]]


def is_distinct(values: Sequence[Any]) -> bool:
    return len(set(values)) == len(values)


def is_ascending(values: Sequence[int]) -> bool:
    return all(left <= right for left, right in zip(values, values[1:]))


def is_descending(values: Sequence[int]) -> bool:
    return is_ascending(values[::-1])


def is_permutation(values: Sequence[int], first: int) -> bool:
    return sorted(values) == list(range(first, first + len(values)))


def is_balanced(characters: Sequence[Any]) -> bool:
    depths = [0, *accumulate((each == b"(") - (each == b")") for each in characters)]
    return min(depths) == depths[-1] == 0


def is_symmetric(rows: Sequence[Sequence[Any]]) -> bool:
    return list(map(tuple, rows)) == list(zip(*rows))


def has_even_diagonal(rows: Sequence[Sequence[Any]]) -> bool:
    return len({row[at] for at, row in enumerate(rows) if at < len(row)}) == 1


def unique_cells(cells: Sequence[Any]) -> set[Any]:
    return {cell for cell, count in Counter(cells).items() if count == 1}


def has_no_repeats(edges: Edges) -> bool:
    return is_distinct([frozenset(edge) for edge in edges])


def is_acyclic(edges: Edges) -> bool:
    """As a directed graph."""
    waiting = Counter(head for _, head in edges)
    heads: dict[int, list[int]] = {}
    for tail, head in edges:
        heads.setdefault(tail, []).append(head)
    ready = [tail for tail in heads if not waiting[tail]]
    for tail in ready:
        for head in heads.get(tail, ()):
            waiting[head] -= 1
            if not waiting[head]:
                ready.append(head)
    return not any(waiting.values())


def nearest_sources(edges: Edges, sources: Sequence[int]) -> dict[int, int]:
    """The nearest source of each vertex that has one."""
    neighbours: dict[int, list[int]] = {}
    for left, right in edges:
        neighbours.setdefault(left, []).append(right)
        neighbours.setdefault(right, []).append(left)
    nearest = {source: source for source in sources}
    queue = list(sources)
    for vertex in queue:
        for other in neighbours.get(vertex, ()):
            if other not in nearest:
                nearest[other] = nearest[vertex]
                queue.append(other)
    return nearest


def is_connected(edges: Edges, size: int) -> bool:
    return len(nearest_sources(edges, edges[0][:1])) == size if edges else size == 1


def character_class(token: Any) -> str:
    if isinstance(token, int) or token.isdigit():
        return "digit"
    return "letter" if token.isalpha() else "sign"


def neighbouring_classes(rows: Sequence[Sequence[Any]]) -> set[tuple[str, str]]:
    """Which classes of character follow which, where "" stands for either end of a line."""
    pairs = {pair for row in rows for pair in zip([None, *row], [*row, None])}
    return {(character_class(a) if a else "", character_class(b) if b else "") for a, b in pairs}


def is_marker(last: Any, others: Sequence[Any]) -> bool:
    """Whether the last token of a list stands out from the others, as an end marker does."""
    if last in others:
        return False
    return last in (0, -1) or character_class(last) not in set(map(character_class, set(others)))


# Each under the words that finish "... must".
OF_LISTS: dict[str, Callable[[Sequence[int]], bool]] = {
    "be distinct": is_distinct,
    "be ascending": is_ascending,
    "be descending": is_descending,
}
OF_EDGES: dict[str, Callable[[Edges], bool]] = {
    "be distinct": is_distinct,
    "be distinct in either order": has_no_repeats,
    "form no cycle": is_acyclic,
    "start at distinct vertices": lambda edges: is_distinct([tail for tail, _ in edges]),
    "end at distinct vertices": lambda edges: is_distinct([head for _, head in edges]),
}
