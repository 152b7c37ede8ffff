"""Building a few things at once. The work is in other processes, so threads are enough."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def in_parallel(works: Sequence[Callable[[], T]]) -> list[T]:
    """After an error or Ctrl-C the others are not awaited: closing the workspace ends them."""
    executor = ThreadPoolExecutor(len(works))
    try:
        others = [executor.submit(work) for work in works[1:]]
        return [works[0](), *(other.result() for other in others)]
    finally:
        executor.shutdown(wait=False)


def started(work: Callable[[], T]) -> Future[T]:
    """As `in_parallel`, for a result that is needed later, if at all."""
    executor = ThreadPoolExecutor(1)
    try:
        return executor.submit(work)
    finally:
        executor.shutdown(wait=False)
