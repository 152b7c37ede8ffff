"""Shrinks a bundled problem's case by that problem's own moves."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, islice, takewhile
from typing import Generic, TypeVar

from stressdiff.kit.definition import Moves, Trace
from stressdiff.kit.rng import Rng
from stressdiff.shrink.shrinker import Shrinker, StillFails

C = TypeVar("C")

ROUND_CASES = 48
MOST_IDLE_ROUNDS = 10
RIVALS_KEPT = 40
SLACK = 2  # Sizes this near the best count as about the same.
NEAR_LANDMARKS = 48  # of each size; the rest would cost a third of all runs, and seldom help
FRESH_SHARE = 0.3
REDUCED_SHARE = 0.4


class EditShrinker(Generic[C]):
    """A candidate is a case and its place in the pass that offered it."""

    def __init__(
        self,
        still_fails: StillFails,
        start: C,
        moves: Moves[C],
        write: Callable[[C], bytes],
        is_valid: Callable[[C], bool],
        trace: Callable[[C], Trace] | None,
    ) -> None:
        self._moves = moves
        self._write = write
        self._is_valid = is_valid
        self._shrinker: Shrinker[tuple[int, C]] = Shrinker(
            still_fails, (0, start), lambda each: write(each[1]), lambda each: moves.rank(each[1])
        )
        self._passes = list(moves.passes)
        if trace and (resumed := moves.resumed):
            self._passes.insert(1, lambda case: resumed(case, trace(case)))
        self._reductions = cache(self._reduce)
        self._rng = Rng("shrink", 0)

    @property
    def best(self) -> C:
        return self._shrinker.best[1]

    def shrink(self, landmarks: Iterable[C], explore_s: float) -> None:
        """Greedy descent sticks, so a short search among smaller cases follows it."""
        self._descend()
        deadline = time.monotonic() + explore_s
        timely = takewhile(lambda _: time.monotonic() < deadline, self._worth_trying(landmarks))
        if self._shrinker.offer_first(enumerate(timely)):
            self._descend()
        self._explore(deadline)

    def _worth_trying(self, landmarks: Iterable[C]) -> Iterator[C]:
        """All that are much smaller than the best, and the first few of those a little smaller."""
        best_size = self._size(self.best)
        for size, cases in groupby(landmarks, self._size):
            if size >= best_size:
                return
            yield from islice(cases, None if size < best_size - SLACK else NEAR_LANDMARKS)

    def _descend(self) -> None:
        while any([self._exhaust(each) for each in self._passes]):  # noqa: C419
            pass

    def _exhaust(self, candidates_of: Callable[[C], Iterable[C]]) -> bool:
        """Goes on from where it last succeeded, since what came before has just failed."""
        place = None
        while self._shrinker.offer_first(islice(enumerate(candidates_of(self.best)), place, None)):
            place = self._shrinker.best[0]
        return place is not None

    def _explore(self, deadline: float) -> None:
        """Breeds from rivals: failing cases about as large as the best.

        The further the best is from the least possible size, the longer this goes on.
        """
        rivals = {self.best: None}
        idle = 0
        while idle < self._patience() and time.monotonic() < deadline:
            size = self._size(self.best)
            cases = list(islice(self._offspring(list(rivals), size), ROUND_CASES))
            answers = self._shrinker.still_fails.failing([self._write(case) for case in cases])
            failing = [case for case, fails in zip(cases, answers) if fails]
            if failing and self._size(smallest := min(failing, key=self._moves.rank)) < size:
                self._shrinker.offer((0, smallest))
                self._descend()
                rivals, idle = {self.best: None}, 0
            else:
                rivals.update(dict.fromkeys(failing))
                idle += 1

    def _patience(self) -> int:
        gap = self._size(self.best) - self._moves.least_size
        return min(max(gap - 1, 3 * gap - 5), MOST_IDLE_ROUNDS)

    def _offspring(self, rivals: list[C], size: int) -> Iterator[C]:
        rng, moves = self._rng, self._moves
        for _ in range(8 * ROUND_CASES):
            if rng.chance(FRESH_SHARE):
                least = max(moves.least_size, rng.pick((size - 1, size - 3, size // 2)))
                yield moves.of_size(rng.between(least, size - 1), rng)
                continue
            parent = min((rng.pick(rivals[-RIVALS_KEPT:]) for _ in range(2)), key=self._size)
            child = parent
            if rng.chance(REDUCED_SHARE):
                child = next(filter(self._is_valid, rng.shuffled(self._reductions(parent))), parent)
            if child is parent or rng.chance(0.5):
                child = moves.vary(child, rng)
            if (
                self._size(child) <= size + SLACK
                and not self._shrinker.still_fails.knows(self._write(child))
                and self._is_valid(child)
            ):
                yield child

    def _reduce(self, case: C) -> list[C]:
        """Those that are a little smaller, since a big bite has little chance by now."""
        size = self._size(case)
        offered = (each for one in self._moves.passes for each in islice(one(case), 64))
        return [each for each in offered if size - 4 <= self._size(each) < size]

    def _size(self, case: C) -> int:
        return self._moves.rank(case)[0]
