"""The built-in ways to compare an output with the reference's."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from itertools import zip_longest

_DECIMAL = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_INTEGER = re.compile(rb"[+-]?\d+")


@dataclass(frozen=True)
class Comparison:
    exact: bool = False
    abs_tolerance: float | None = None
    rel_tolerance: float | None = None

    @property
    def tolerant(self) -> bool:
        return self.abs_tolerance is not None or self.rel_tolerance is not None

    def __str__(self) -> str:
        if self.exact:
            return "byte for byte"
        return "by token, within the tolerance" if self.tolerant else "by token"

    def accepts(self, expected: bytes, actual: bytes) -> bool:
        if expected == actual or self.exact:
            return expected == actual
        if self.tolerant:
            return self.first_difference(expected, actual) is None
        return expected.split() == actual.split()

    def first_difference(self, expected: bytes, actual: bytes) -> int | None:
        """The index of the first token that differs, is missing or is extra."""
        pairs = zip_longest(expected.split(), actual.split(), fillvalue=b"")
        for index, (wanted, given) in enumerate(pairs):
            if wanted != given and not self._close(wanted, given):
                return index
        return None

    def _close(self, wanted: bytes, given: bytes) -> bool:
        if not (self.tolerant and _DECIMAL.fullmatch(wanted) and _DECIMAL.fullmatch(given)):
            return False
        if _INTEGER.fullmatch(wanted) and _INTEGER.fullmatch(given):
            return False  # A relative tolerance would pass a large count that is off by one.
        error = abs(float(wanted) - float(given))
        allowed = max(self.abs_tolerance or 0, (self.rel_tolerance or 0) * abs(float(wanted)))
        return math.isfinite(error) and error <= allowed
