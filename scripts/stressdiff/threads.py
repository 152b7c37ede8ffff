"""Running a few things at once. The work is in other processes, so threads are enough."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Task(Generic[T]):
    """A daemon thread, so that Ctrl-C never waits for it."""

    def __init__(self, work: Callable[[], T], on_finish: Callable[[], None] | None = None) -> None:
        self._on_finish = on_finish
        self._value: T
        self._error: Exception | None = None
        self._finished = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._value = work()
        except Exception as error:
            self._error = error
        finally:
            self._finished.set()
            if self._on_finish:
                self._on_finish()

    def wait(self, timeout_s: float | None = None) -> bool:
        return self._finished.wait(timeout_s)

    def result(self) -> T:
        self.wait()
        if self._error:
            raise self._error
        return self._value


def in_parallel(works: Sequence[Callable[[], T]]) -> list[T]:
    others = [Task(work) for work in works[1:]]
    return [works[0](), *(task.result() for task in others)]
