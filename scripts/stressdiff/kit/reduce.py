"""Orders in which to try smaller numbers and shorter lists: big bites first."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def lower_values(value: int, least: int) -> Iterator[int]:
    """The few smallest, then ever nearer to `value`. Two below too, since parity may matter."""
    halves = (value - ((value - least) >> shift) for shift in range(1, value.bit_length()))
    candidates = {least, least + 1, least + 2, *halves, value - 2, value - 1}
    yield from sorted(each for each in candidates if least <= each < value)


def without_runs(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """Drops halves, quarters and so on, and at last every run of four, two and one."""
    length = len(items) // 2
    while length > 4:
        for start in range(0, len(items), length):
            yield items[:start] + items[start + length :]
        length //= 2
    for length in (4, 2, 1):
        for start in range(len(items) - length + 1 if length < len(items) else 0):
            yield items[:start] + items[start + length :]
