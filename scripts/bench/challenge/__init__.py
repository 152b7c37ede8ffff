"""The 13 problems of github.com/jlink/shrinking-challenge, restated as ordinary generators."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple


def source_of(generator: str) -> str:
    return (Path(__file__).parent / "generators" / f"{generator}.py").read_text()


class Problem(NamedTuple):
    name: str
    generator: str
    fails: Callable[[str], bool]
    minima: list[str]  # With a space between tokens; several where the challenge allows any.

    @property
    def source(self) -> str:
        return source_of(self.generator)

    def is_minimal(self, text: str) -> bool:
        return " ".join(text.split()) in self.minima


class Heap(NamedTuple):
    key: int
    left: Heap | None
    right: Heap | None


def _values(text: str) -> list[int]:
    return [int(token) for token in text.split()[1:]]


def _lists(text: str) -> list[list[int]]:
    return [_values(line) for line in text.splitlines()]


def _overflows(text: str) -> bool:
    def wrap(total: int) -> int:
        return (total + 32768) % 65536 - 32768

    sums = [wrap(sum(each)) for each in _lists(text)]
    return max(sums) < 256 and wrap(sum(sums)) >= 5 * 256


def _has_two_cycle(text: str) -> bool:
    values = _values(text)
    return any(to != at and values[to] == at for at, to in enumerate(values))


def _survives_removal(text: str) -> bool:
    *values, removed = _values(text)
    return values.count(removed) > 1


def _differ_by(least: int, most: int) -> Callable[[str], bool]:
    def fails(text: str) -> bool:
        first, second = map(int, text.split())
        return first >= 10 and least <= abs(first - second) <= most

    return fails


def _divides_by_hidden_zero(text: str) -> bool:
    stack: list[tuple[int, bool]] = []  # A value, and whether it is written as such.
    divided_by_zero = False
    for token in reversed(text.split()):
        if token not in "+/":
            stack.append((int(token), True))
            continue
        (left, _), (right, literal) = stack.pop(), stack.pop()
        if token == "/" and right == 0:
            if literal:
                return False
            divided_by_zero, right = True, 1
        stack.append((left + right if token == "+" else left // right, False))
    return divided_by_zero


def _read_heap(tokens: Iterator[str]) -> Heap | None:
    token = next(tokens)
    return None if token == "." else Heap(int(token), _read_heap(tokens), _read_heap(tokens))


def _merge(first: Heap | None, second: Heap | None) -> Heap | None:
    if first is None or second is None:
        return first or second
    if second.key < first.key:
        first, second = second, first
    return Heap(first.key, _merge(first.right, second), first.left)


def _walk(heap: Heap | None) -> list[int]:
    return [] if heap is None else [heap.key, *_walk(heap.right), *_walk(heap.left)]


def _lists_heap_unsorted(text: str) -> bool:
    """The mistake: after the root, it walks the merged children and never pops again."""
    heap = _read_heap(iter(text.split()))
    keys = [] if heap is None else [heap.key, *_walk(_merge(heap.left, heap.right))]
    return keys != sorted(keys)


PROBLEMS = [
    Problem(
        "binheap",
        "binheap",
        _lists_heap_unsorted,
        ["0 . 0 0 . . 1 . ."],
    ),
    Problem(
        "bound5",
        "bound5",
        _overflows,
        [" ".join(order) for order in permutations(["0", "0", "0", "1 -1", "1 -32768"])],
    ),
    Problem("calculator", "calculator", _divides_by_hidden_zero, ["/ 0 + 0 0"]),
    Problem("coupling", "coupling", _has_two_cycle, ["2 1 0"]),
    Problem("deletion", "deletion", _survives_removal, ["2 0 0 0"]),
    Problem("difference: zero", "difference", _differ_by(0, 0), ["10 10"]),
    Problem("difference: small", "difference", _differ_by(1, 4), ["10 6"]),
    Problem("difference: one", "difference", _differ_by(1, 1), ["10 9"]),
    Problem(
        "distinct", "integers", lambda text: len(set(_values(text))) > 2, ["3 0 1 -1", "3 0 1 2"]
    ),
    Problem(
        "large union list",
        "lists",
        lambda text: len({value for each in _lists(text) for value in each}) > 4,
        ["1 5 0 1 -1 2 -2"],
    ),
    Problem("length list", "lengthlist", lambda text: max(_values(text)) >= 900, ["1 900"]),
    Problem(
        "nested lists",
        "lists",
        lambda text: sum(map(len, _lists(text))) > 10,
        ["1 11" + " 0" * 11],
    ),
    Problem("reverse", "integers", lambda text: _values(text) != _values(text)[::-1], ["2 0 1"]),
]
