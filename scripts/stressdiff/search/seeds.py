"""Shares a range of seeds among workers, and finds the same first failure however many they are."""

from __future__ import annotations

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from stressdiff.judge.judge import Outcome
from stressdiff.search.worker import Worker
from stressdiff.threads import Task
from stressdiff.workspace import Stopped

BATCH_S = 0.06  # long enough to hide a batch's overhead, short enough to stop promptly
LARGEST_BATCH = 512
LARGEST_BATCH_BYTES = 8 << 20
SAMPLED_CASES = 200
_GRACE_S = 0.05  # for a worker that is past the failure, before its servers are stopped
_PROGRESS_EVERY_S = 0.1


class Stop(NamedTuple):
    seed: int
    outcome: Outcome  # with a failure or a fault


class SeedSearch:
    def __init__(
        self, workers: Sequence[Worker], first_seed: int, cases: int | None, seconds: float | None
    ) -> None:
        self.stop: Stop | None = None
        self.events: Counter[bytes] = Counter()
        self.sample: list[tuple[int, int]] = []  # hashes of the first inputs and answers
        self.example: Outcome | None = None
        self.count_events = False
        self._workers = workers
        self._first_seed = self._next_seed = first_seed
        self._end = first_seed + cases if cases else math.inf  # moves down to a failure
        self._seconds = seconds or math.inf
        self._deadline = math.inf
        self._at: dict[int, int] = {}  # each busy worker's next seed
        self._lock = threading.Lock()
        self._changed = threading.Event()

    @property
    def passed(self) -> int:
        """How many seeds from the first on have all passed."""
        with self._lock:
            return int(min(self._next_seed, self._end, *self._at.values())) - self._first_seed

    def run(self, on_progress: Callable[[int], None]) -> None:
        self._deadline = time.monotonic() + self._seconds
        tasks = [
            Task(partial(self._work, index), self._changed.set)
            for index in range(len(self._workers))
        ]
        while running := [index for index, task in enumerate(tasks) if not task.wait(0)]:
            for task in tasks:
                if task.wait(0):
                    task.result()
            if self.stop and all(self._at.get(index, math.inf) >= self._end for index in running):
                self._call_off([(self._workers[index], tasks[index]) for index in running])
            elif not self._changed.wait(_PROGRESS_EVERY_S):
                on_progress(self.passed)
            self._changed.clear()
        for task in tasks:
            task.result()

    def _work(self, index: int) -> None:
        size = 1  # A small first batch keeps the first failure quick.
        try:
            while seeds := self._claim(index, size):
                started = time.monotonic()
                largest = self._work_through(index, seeds)
                fitting = BATCH_S * len(seeds) / max(time.monotonic() - started, 1e-6)
                size = max(
                    1, min(int(fitting), 4 * size, LARGEST_BATCH, LARGEST_BATCH_BYTES // largest)
                )
        except Stopped:
            return

    def _claim(self, index: int, size: int) -> range:
        with self._lock:
            if self._out_of_time():
                return range(0)
            seeds = range(self._next_seed, int(min(self._next_seed + size, self._end)))
            self._next_seed += len(seeds)
            if seeds:
                self._at[index] = seeds.start
            return seeds

    def _work_through(self, index: int, seeds: range) -> int:
        """Returns the size of the largest input."""
        seed, largest = seeds.start, 1
        events: list[bytes] = []
        late = False
        while seed < min(seeds.stop, self._end) and not late:
            for outcome in self._workers[index].try_seeds(range(seed, seeds.stop)):
                if outcome.failure or outcome.fault:
                    self._stop_at(Stop(seed, outcome))
                    return largest
                if seed - self._first_seed < SAMPLED_CASES:
                    self._add_to_sample(outcome)
                events.append(outcome.answer.stderr)
                largest = max(largest, len(outcome.input))
                seed = self._at[index] = seed + 1
                # After a failure, the seeds below it are finished: one of them may fail too.
                late = not self.stop and time.monotonic() > self._deadline + 2 * BATCH_S
                if late or seed >= self._end:
                    break
        with self._lock:
            if seed == seeds.stop:
                del self._at[index]
            if self.count_events:
                self.events.update(b"".join(events).split())
        return largest

    def _add_to_sample(self, outcome: Outcome) -> None:
        """The example is the one with the longest answer, since an empty one tests little."""
        answer = outcome.answer.stdout
        if not self.example or len(answer) > len(self.example.answer.stdout):
            self.example = outcome
        self.sample.append((hash(outcome.input), hash(answer)))

    def _out_of_time(self) -> bool:
        """Never before the first case, since a pass of no cases would mean nothing."""
        return self._next_seed > self._first_seed and time.monotonic() > self._deadline

    def _stop_at(self, stop: Stop) -> None:
        with self._lock:
            if stop.seed < self._end:
                self.stop, self._end = stop, stop.seed

    @staticmethod
    def _call_off(running: Sequence[tuple[Worker, Task[None]]]) -> None:
        for worker, task in running:
            if not task.wait(_GRACE_S):
                for runner in worker.runners:
                    runner.interrupt()
                task.wait()
                for runner in worker.runners:
                    runner.resume()
