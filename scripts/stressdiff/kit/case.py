"""One input of a problem that has a format file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any


class Case:
    """An immutable value for each name in the format: `case.N`, or `case["N"]`.

    A repeated name holds a tuple, and a grid a tuple of tuples. A word is a string. A decimal is
    a whole number of its last digit, so 0.25 is 25.
    """

    __slots__ = ("_values",)

    def __init__(self, /, **values: Any) -> None:
        self._values = values

    def __getattr__(self, name: str) -> Any:
        if name == "_values" or name not in self._values:
            raise AttributeError(f"the case has no value named {name}")
        return self._values[name]

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Case) and self._values == other._values

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Case({', '.join(f'{name}={value!r}' for name, value in self._values.items())})"

    def as_dict(self) -> dict[str, Any]:
        return dict(self._values)

    def replace(self, /, **changes: Any) -> Case:
        return Case(**{**self._values, **changes})

    def rows(self, *names: str) -> list[tuple[Any, ...]]:
        """The lines that these repeated names make: `case.rows("r", "c")` is a list of cells."""
        return list(zip(*(self._values[name] for name in names)))

    def with_rows(self, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Case:
        """The reverse of `rows`. It leaves their count as it is."""
        columns = list(zip(*rows)) or [()] * len(names)
        return self.replace(**dict(zip(names, columns)))
