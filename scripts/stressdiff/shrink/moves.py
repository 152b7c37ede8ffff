"""Shrinks a bundled problem's case by that problem's own moves."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from stressdiff.kit.definition import Moves, Trace
from stressdiff.kit.rng import Rng
from stressdiff.shrink.gate import Gate, Oracle

C = TypeVar("C")

ROUND_CASES = 64
IDLE_ROUNDS = 8
EXPLORE_S = 2.0
RIVALS_KEPT = 12


class MoveShrinker(Generic[C]):
    """A candidate is a case and its place in the pass that offered it."""

    def __init__(
        self,
        oracle: Oracle,
        start: C,
        moves: Moves[C],
        write: Callable[[C], bytes],
        trace: Callable[[C], Trace] | None,
    ) -> None:
        self._moves = moves
        self._write = write
        self._gate: Gate[tuple[int, C]] = Gate(
            oracle, (0, start), lambda each: write(each[1]), lambda each: moves.rank(each[1])
        )
        self._passes = list(moves.passes)
        if trace and (resumed := moves.resumed):
            self._passes.insert(1, lambda case: resumed(case, trace(case)))
        self._rng = Rng("shrink", 0)

    @property
    def best(self) -> C:
        return self._gate.best[1]

    def shrink(self) -> None:
        self._descend()
        self._explore()

    def _descend(self) -> None:
        while any([self._exhaust(each) for each in self._passes]):  # noqa: C419
            pass

    def _exhaust(self, candidates_of: Callable[[C], Iterable[C]]) -> bool:
        """Goes on from where it last succeeded, since what came before has just failed."""
        place = None
        while self._gate.offer_first(islice(enumerate(candidates_of(self.best)), place, None)):
            place = self._gate.best[0]
        return place is not None

    def _explore(self) -> None:
        """Greedy descent sticks, so try random smaller cases: new ones, and ones bred from
        rivals, which are failing cases about as large as the best."""
        deadline = time.monotonic() + EXPLORE_S
        rivals = [self.best]
        idle = 0
        while idle < IDLE_ROUNDS and self._size(self.best) > self._moves.least_size:
            if time.monotonic() > deadline:
                return
            before = self._size(self.best)
            if self._gate.offer_first(enumerate(self._smaller_cases(rivals)), eager=True):
                self._descend()
                rivals = [self.best]
            else:
                rivals = [*rivals, *self._new_rivals(rivals)][-RIVALS_KEPT:]
            idle = 0 if self._size(self.best) < before else idle + 1

    def _smaller_cases(self, rivals: list[C]) -> Iterator[C]:
        rng, size = self._rng, self._size(self.best)
        reduced = [
            case
            for rival in rivals[-3:]
            for each in self._moves.passes
            for case in islice(each(rival), ROUND_CASES)
            if self._size(case) < self._size(rival)
        ]
        for _ in range(ROUND_CASES // 2):
            least = max(self._moves.least_size, rng.pick((size - 1, size - 3, size // 2)))
            yield self._moves.of_size(rng.between(least, size - 1), rng)
            if reduced:
                case = rng.pick(reduced)
                yield self._moves.vary(case, rng) if rng.chance(0.7) else case

    def _new_rivals(self, rivals: list[C]) -> list[C]:
        size = self._size(self.best)
        varied = (
            self._moves.vary(self._rng.pick(rivals), self._rng) for _ in range(ROUND_CASES // 3)
        )
        cases = [case for case in varied if self._size(case) <= size + 1 and case not in rivals]
        answers = self._gate.oracle.failing([self._write(case) for case in cases])
        return [case for case, fails in zip(cases, answers) if fails]

    def _size(self, case: C) -> int:
        return self._moves.rank(case)[0]
