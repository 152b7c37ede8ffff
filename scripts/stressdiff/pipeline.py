"""The way of a solution: search, confirm, save, shrink, explain, report."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from stressdiff.context import Context
from stressdiff.explain.description import describe, what_is_checked
from stressdiff.explain.explanation import explain
from stressdiff.report.replay import replay_command
from stressdiff.results import Counterexample, Evidence, Result
from stressdiff.run.confirm import failure_rate
from stressdiff.search.cases import try_tests
from stressdiff.search.saved import makers_of
from stressdiff.shrink.session import shrink
from stressdiff.store import Store
from stressdiff.text import short_path

# Gives evidence for each solution. A counterexample in it has been confirmed in a fresh process.
Search = Callable[[Context], list[Evidence]]


def test_solutions(
    context: Context, search: Search, show_counterexample: Callable[[Result], None]
) -> Iterator[Result]:
    """Each step ends early on Ctrl-C or an error, and what is known by then is still reported."""
    for index, evidence in enumerate(search(context)):
        alone = context.only(index)
        if not (found := evidence.counterexample):
            yield result_of(alone, evidence)
            continue
        failing = alone.under(found.memory_checker) if found.memory_checker else alone
        save = _saver(alone, found)

        found = save(found)
        found = _with_rate(failing, found)
        shrunk = save(shrink(failing, found))

        result = result_of(alone, replace(evidence, counterexample=shrunk))
        result = replace(result, description=describe(failing, found, shrunk))
        show_counterexample(result)
        yield replace(result, explanation=explain(failing, shrunk))


def check_tests(context: Context) -> Iterator[Result]:
    """Only the problem's tests, with no search, shrinking or saving."""
    for alone in map(context.only, range(len(context.programs.solutions))):
        result = result_of(alone, try_tests(alone, 0))
        if found := result.counterexample:
            result = replace(result, description=describe(alone, found, found))
        yield result


def result_of(context: Context, evidence: Evidence) -> Result:
    problem, programs, found = context.problem, context.programs, evidence.counterexample
    answers_given = any(test.compared for test in evidence.tests)
    return Result(
        problem.name,
        programs.solution.source,
        what_is_checked(context, evidence),
        evidence,
        replay=replay_command(context, found) if found else None,
        has_answer=bool(programs.reference or (found and found.outcome.case.answer is not None)),
        compared=evidence.compared
        and bool(
            programs.reference or programs.checker or (answers_given and not evidence.searches)
        ),
        is_solver=not problem.solutions,
        must_fail=programs.solution.source in context.settings.expect_fail,
        is_one_of_many=len(problem.solutions) > 1,
        found_by_name=problem.found_by_name,
    )


def _with_rate(context: Context, found: Counterexample) -> Counterexample:
    if not context.log.has_ended:
        with context.log.ending_early():
            return replace(found, rate=failure_rate(context.pool, context.programs, found.outcome))
    return found


def _saver(context: Context, first: Counterexample) -> Callable[[Counterexample], Counterexample]:
    """The first is saved at once, so that even `kill -9` during the shrinking does not lose it."""
    has_answer = bool(context.programs.reference) or first.outcome.case.answer is not None
    store = Store(context.found_folder, makers_of(context, first.origin), has_answer=has_answer)

    def save(found: Counterexample) -> Counterexample:
        try:
            return replace(found, input_file=store.save(found))
        except OSError as error:
            context.log.warn(
                f"cannot save the case in {short_path(store.folder)}: {error.strerror}. "
                "Choose another folder with --out"
            )
            return found

    return save
