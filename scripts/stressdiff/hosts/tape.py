"""Records what a script draws from `random`, or feeds it edited draws instead.

A draw is `(site, kind, low, high, value)`, at the level the script asked for it: one for a
`randint`, one per element for a `shuffle`. The site is the script's call stack, as text.

A plan is a list of segments, each a queue of values per site, so an edit that shortens one loop
leaves the other loops their values. A segment opens when the script asks for its first site and
the one before has run out of that site. A value out of range is clamped, and a missing one made
up, so every plan gives a run that chance could have given.

This file is loaded into the generator's process, and imports nothing from stressdiff.
"""

from __future__ import annotations

import random
import sys
from bisect import bisect
from collections.abc import Set
from itertools import accumulate, islice
from operator import index

TYPE_CHECKING = False  # Importing typing would slow the start of every generator process.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType
    from typing import Any

    Draw = tuple[str, str, Any, Any, Any]
    Plan = list[dict[str, list[Any]]]

INTEGER = "integer"
PICK = "pick"  # The value is a position in a population.
ORDER = "order"  # The value is where this element of a shuffled list came from.
REAL = "real"

FRAME_END = ">"
SPARE_DRAWS = 1000
BELOW_ONE = 1 - 2**-53
NUMBER_FUNCTIONS = ("random", "uniform", "getrandbits", "randint", "randrange")
HOOKED = (*NUMBER_FUNCTIONS, "choice", "choices", "sample", "shuffle")


class Overrun(BaseException):
    """The script keeps drawing past its plan. No `except Exception` of its own can catch this."""


class Tape:
    def __init__(self, plan: Plan | None) -> None:
        self.draws: list[Draw] = []
        self._player = None if plan is None else _Player(plan)
        self._listening = False
        self._undo: list[tuple[object, str, Any]] = []
        self._sites: dict[tuple[int, ...], str] = {}
        self._codes: list[CodeType] = []

    def __enter__(self) -> Tape:
        self._host = sys._getframe(1)
        for name in HOOKED:
            self._replace(random.Random, name, self._hook(name))
            # The module's functions were bound to its hidden instance before the hooks existed.
            self._replace(random, name, getattr(random._inst, name))
        self._listening = True
        return self

    def __exit__(self, *_: object) -> None:
        self._listening = False
        for owner, name, original in self._undo:
            if original is None:
                delattr(owner, name)
            else:
                setattr(owner, name, original)

    def _replace(self, owner: object, name: str, new: object) -> None:
        self._undo.append((owner, name, vars(owner).get(name)))
        setattr(owner, name, new)

    def _hook(self, name: str) -> Callable[..., Any]:
        original, handler = getattr(random.Random, name), getattr(self, "_" + name)

        def hook(rng: random.Random, /, *args: Any, **kwargs: Any) -> Any:
            if not self._listening:
                return original(rng, *args, **kwargs)
            # The original runs on replay too: it refuses bad arguments as it always would.
            # What it draws for itself is not the script's doing.
            self._listening = False
            try:
                return handler(original.__get__(rng), self._site(), *args, **kwargs)
            finally:
                self._listening = True

        return hook

    def _site(self) -> str:
        frames = []
        key: tuple[int, ...] = ()
        frame: FrameType | None = sys._getframe(2)
        while frame is not None and frame is not self._host:
            if frame.f_globals is not vars(random):
                frames.append(frame)
                key += (id(frame.f_code), frame.f_lasti)
            frame = frame.f_back
        if key not in self._sites:
            self._codes += [frame.f_code for frame in frames]  # Keeps their ids from being reused.
            self._sites[key] = "".join(map(_place, reversed(frames)))
        return self._sites[key]

    def _draw(self, site: str, kind: str, low: Any, high: Any, value: Any) -> Any:
        if self._player:
            value = self._player.take(site, low, high)
            value = float(value) if kind == REAL else int(value)
        self.draws.append((site, kind, low, high, value))
        return value

    def _random(self, original: Any, site: str) -> Any:
        return self._draw(site, REAL, 0.0, BELOW_ONE, original())

    def _uniform(self, original: Any, site: str, a: float, b: float) -> Any:
        value = original(a, b)
        drawn = self._draw(site, REAL, float(min(a, b)), float(max(a, b)), float(value))
        return drawn if self._player else value

    def _getrandbits(self, original: Any, site: str, k: int) -> Any:
        value = original(k)
        return self._draw(site, INTEGER, 0, (1 << index(k)) - 1, value)

    def _randint(self, original: Any, site: str, a: int, b: int) -> Any:
        """From Python 3.14 it does not go through randrange."""
        value = int(original(a, b))
        return self._draw(site, INTEGER, int(a), int(b), value)

    def _randrange(
        self, original: Any, site: str, start: int, stop: int | None = None, step: int = 1
    ) -> Any:
        value = int(original(start, stop, step))
        # Before Python 3.12 the bounds may be whole floats, such as 1e9.
        start, stop = (0, int(start)) if stop is None else (int(start), int(stop))
        if step == 1:
            return self._draw(site, INTEGER, start, stop - 1, value)
        options = range(start, stop, int(step))
        last = options.index(options[-1])
        return options[self._draw(site, PICK, 0, last, options.index(value))]

    def _choice(self, original: Any, site: str, seq: Any) -> Any:
        kind, low, high = _bounds(seq)
        return seq[self._draw(site, kind, low, high, original(range(low, high + 1))) - low]

    def _choices(
        self,
        original: Any,
        site: str,
        population: Any,
        weights: Any = None,
        *,
        cum_weights: Any = None,
        k: int = 1,
    ) -> list[Any]:
        kind, low, high = _bounds(population)
        if hasattr(weights, "__iter__"):
            weights = list(weights)
        options: Any = range(low, high + 1)
        values = original(options, weights, cum_weights=cum_weights, k=k)
        if cum_weights is not None:
            weights = [b - a for a, b in zip([0, *cum_weights], cum_weights)]
        if weights is not None and not all(weights):
            # An option of weight 0 must stay impossible, so it gets no position.
            options = [option for option, weight in zip(options, weights) if weight]
            last = len(options) - 1
            values = [options[self._draw(site, PICK, 0, last, options.index(v))] for v in values]
        else:
            values = [self._draw(site, kind, low, high, value) for value in values]
        return [population[value - low] for value in values]

    def _sample(
        self, original: Any, site: str, population: Any, k: int, *, counts: Any = None
    ) -> list[Any]:
        counts = None if counts is None else list(counts)
        original(population, 0, counts=counts)  # Draws nothing. A set passes only before 3.11.
        if isinstance(population, Set):
            population = tuple(population)
        ends = None if counts is None else list(accumulate(counts))
        kind, low, high = (PICK, 0, ends[-1] - 1) if ends else _bounds(population)
        values = original(range(low, high + 1), k)
        if self._player:
            values = self._player.take_distinct(site, low, high, k)
        self.draws += [(site, kind, low, high, value) for value in values]
        return [population[bisect(ends, value) if ends else value - low] for value in values]

    def _shuffle(self, original: Any, site: str, x: Any, *args: Any, **kwargs: Any) -> None:
        sources = list(range(len(x)))
        original(sources, *args, **kwargs)
        if self._player:
            sources = self._player.take_order(site, len(x))
        self.draws += [(site, ORDER, 0, len(x) - 1, source) for source in sources]
        for position, element in enumerate([x[source] for source in sources]):
            x[position] = element


class _Player:
    """Hands out the values of a plan."""

    def __init__(self, plan: Plan) -> None:
        self._segments = [segment for segment in reversed(plan) if segment]
        self._queues: dict[str, Iterator[Any]] = {}
        self._spare = SPARE_DRAWS + sum(len(queue) for each in plan for queue in each.values())
        self._misses: dict[str, int] = {}
        self._noise = random.Random(0)
        self._open_segment()

    def take(self, site: str, low: Any, high: Any) -> Any:
        value = self._next(site)
        if value is None:
            value = self._make_up(site, low, high)
        return low if value < low else high if value > high else value

    def take_distinct(self, site: str, low: int, high: int, count: int) -> list[int]:
        taken: dict[int, None] = {}
        spares = (value for value in _simplest_first(low, high) if value not in taken)
        for _ in range(count):
            value = int(self.take(site, low, high))
            taken[next(spares) if value in taken else value] = None
        return list(taken)

    def take_order(self, site: str, count: int) -> list[int]:
        """Only the values' order counts, so a permutation less some elements is still one."""
        keys = [self._next(site) for _ in range(count)]
        ranked = sorted(range(count), key=lambda at: (keys[at] is None, keys[at] or 0))
        return sorted(range(count), key=ranked.__getitem__)

    def _open_segment(self) -> None:
        if self._segments:
            self._queues = {site: iter(queue) for site, queue in self._segments.pop().items()}

    def _next(self, site: str) -> Any:
        value = next(self._queues[site], None) if site in self._queues else None
        if value is None and self._segments and site == next(iter(self._segments[-1])):
            self._open_segment()
            return self._next(site)
        return value

    def _make_up(self, site: str, low: Any, high: Any) -> Any:
        """The simplest value at first, then ever wider ones, so that a rejection loop ends."""
        self._spare -= 1
        if self._spare < 0:
            raise Overrun
        misses = self._misses[site] = self._misses.get(site, -1) + 1
        simplest = min(max(low, 0), high)
        reach = misses * misses
        low, high = max(low, simplest - reach), min(high, simplest + reach)
        if isinstance(low + high, float):
            return self._noise.uniform(low, high)
        return self._noise.randint(low, high)


def _bounds(population: Any) -> tuple[str, int, int]:
    """A range stands for its integers, which shrink towards 0; anything else for its positions."""
    if isinstance(population, range) and population.step == 1:
        return INTEGER, population.start, population.stop - 1
    return PICK, 0, len(population) - 1


def _simplest_first(low: int, high: int) -> Iterator[int]:
    simplest = min(max(low, 0), high)
    for distance in range(high - low + 1):
        yield from (v for v in (simplest + distance, simplest - distance) if low <= v <= high)


def _place(frame: FrameType) -> str:
    """`file:line:spot`. From Python 3.11 a call's offset moves as code warms up; columns don't."""
    code, spot = frame.f_code, str(frame.f_lasti)
    if hasattr(code, "co_positions"):
        _, *rest = next(islice(code.co_positions(), frame.f_lasti // 2, None))
        spot = "-".join(map(str, rest))
    name = code.co_filename.rpartition("/")[2].replace(FRAME_END, "")
    return f"{name}:{frame.f_lineno}:{spot}{FRAME_END}"
