"""The same problems as Hypothesis strategies that print the same text, with the same ranges."""

from __future__ import annotations

from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from bench.challenge import Problem

Text = st.SearchStrategy[str]


def _counted(items: list[int] | list[str], gap: str = " ") -> str:
    return gap.join(map(str, [len(items), *items]))


def _list(low: int, high: int, shortest: int, longest: int) -> Text:
    return st.lists(st.integers(low, high), min_size=shortest, max_size=longest).map(_counted)


def _expression(depth: int) -> Text:
    leaf = st.integers(-10, 10).map(str)
    if depth == 0:
        return leaf
    operand = _expression(depth - 1)
    return leaf | st.tuples(st.sampled_from("+/"), operand, operand).map(" ".join)


@st.composite
def _heap(draw: st.DrawFn, least: int, depth: int) -> str:
    if depth == 0 or not draw(st.booleans()):
        return "."
    key = draw(st.integers(least, 1000))
    return f"{key} {draw(_heap(key, depth - 1))} {draw(_heap(key, depth - 1))}"


@st.composite
def _deletion(draw: st.DrawFn) -> str:
    values = draw(st.lists(st.integers(-100, 100), min_size=1, max_size=30))
    return f"{_counted(values)} {draw(st.sampled_from(values))}"


STRATEGIES: dict[str, Text] = {
    "binheap": _heap(0, 5),
    "bound5": st.tuples(*[_list(-32768, 32767, 0, 10)] * 5).map("\n".join),
    "calculator": _expression(5),
    "coupling": st.integers(1, 30).flatmap(lambda n: _list(0, n - 1, n, n)),
    "deletion": _deletion(),
    "difference": st.tuples(*[st.integers(1, 1000).map(str)] * 2).map(" ".join),
    "integers": _list(-(10**9), 10**9, 0, 30),
    "lengthlist": st.integers(1, 100).flatmap(lambda n: _list(0, 1000, n, n)),
    "lists": st.lists(_list(-(10**9), 10**9, 0, 20), max_size=10).map(lambda x: _counted(x, "\n")),
}


def shrink(problem: Problem, number: int) -> tuple[str, int] | None:
    """The result and the evaluations from the first failure on, or None if nothing failed."""
    failures: list[str] = []
    evaluations = 0

    @seed(number)
    @settings(
        database=None,
        deadline=None,
        max_examples=2000,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(STRATEGIES[problem.generator])
    def holds(text: str) -> None:
        nonlocal evaluations
        evaluations += bool(failures)
        if problem.fails(text):
            failures.append(text)
            raise AssertionError

    with suppress(AssertionError):
        holds()
    # Its last evaluation only repeats the result.
    return (failures[-1], evaluations - 1) if failures else None
