"""A fresh process is the authority: nothing seen warm counts until one agrees."""

from __future__ import annotations

import time
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from stressdiff.findings import Rate
from stressdiff.judge.judge import FRESH, USUAL, Judge, Outcome, Terms
from stressdiff.judge.verdicts import RUNAWAY
from stressdiff.model import Failure, Verdict
from stressdiff.run.actor import DIFFERS_WARM, Fault


class Effort(NamedTuple):
    runs: int
    seconds: float  # whichever ends first


GLANCE, QUICK, THOROUGH = Effort(3, 0.03), Effort(10, 0.3), Effort(60, 3.0)


def examine_confirmed(judge: Judge, text: bytes) -> Outcome:
    outcome = judge.examine_one(text)
    return confirm(judge, outcome) if outcome.failure else outcome


def confirm(judge: Judge, seen: Outcome) -> Outcome:
    """What fresh processes make of a case. A program that differs warm runs fresh from now on."""
    if seen.fault and not seen.fault.seen_warm:
        return seen
    fresh = judge.examine_one(seen.input)
    if fresh.fault:
        return fresh
    if seen.fault:
        seen.fault.retract()
    elif not _same_answer(judge, seen, fresh):
        assert judge.reference
        role = judge.reference.role
        if seen.answer.fresh or not _same_answer(judge, fresh, judge.examine_one(seen.input)):
            fault = Fault(role, f"{role} gives different answers to the same input")
            return Outcome(seen.input, fault=fault)
        role.go_fresh(DIFFERS_WARM)
    elif seen.failure:
        failed = fresh if fresh.failure else _look_again(judge, seen, seen.failure)
        return _unless_checker_errs(judge, failed) if failed else fresh
    elif fresh.failure:
        judge.solution.role.go_fresh(DIFFERS_WARM)
    return confirm(judge, fresh) if fresh.failure else fresh


def failure_rate(judge: Judge, outcome: Outcome, *, suspected: bool = False) -> Rate | None:
    """For a case that has failed in a fresh process. None if it always does."""
    assert outcome.failure
    if outcome.failure.verdict in RUNAWAY:
        return None  # Each run would cost the whole limit.
    is_warm = judge.solution.role.warm
    fresh = [outcome, *_repeat(judge, outcome, FRESH, GLANCE if is_warm else QUICK)]
    warm = _repeat(judge, outcome, USUAL, QUICK) if is_warm else ()
    if not suspected and all(each.failure for each in chain(fresh, warm)):
        return None
    fresh += _repeat(judge, outcome, FRESH, THOROUGH)
    rate = Rate(sum(bool(each.failure) for each in fresh), len(fresh))
    if rate.failed < rate.tried:
        return rate
    if not suspected:
        judge.solution.role.go_fresh(DIFFERS_WARM)
    return None


def _look_again(judge: Judge, seen: Outcome, failure: Failure) -> Outcome | None:
    """A failure that a fresh run did not show may come and go, or be an effect of warmth."""
    for outcome in _repeat(judge, seen, FRESH, THOROUGH):
        if outcome.failure:
            return outcome
    role = judge.solution.role
    if not failure.run.fresh:
        for actor in filter(None, (judge.solution, judge.checker)):
            actor.role.go_fresh(f"a warm run gave {failure.verdict.value}, but fresh runs pass")
    elif failure.verdict is Verdict.TIMEOUT:
        role.note(f"{role} once ran out of time on a case that it otherwise passes")
    else:
        return seen
    return None


def _repeat(judge: Judge, case: Outcome, terms: Terms, effort: Effort) -> Iterator[Outcome]:
    deadline = time.monotonic() + effort.seconds
    for _ in range(effort.runs):
        yield from judge.try_solution([Outcome(case.input, case.answer)], terms)
        if time.monotonic() > deadline:
            return


def _same_answer(judge: Judge, one: Outcome, other: Outcome) -> bool:
    return not judge.comparison or judge.comparison.accepts(one.answer.stdout, other.answer.stdout)


def _unless_checker_errs(judge: Judge, failed: Outcome) -> Outcome:
    """Before the solution is blamed, the checker must accept the reference's own answer."""
    if not (judge.checker and judge.reference):
        return failed
    settled = Outcome(failed.input, failed.answer)
    own = next(judge.assess([settled], [failed.answer], judge.reference.role.limits, FRESH))
    if own.failure:
        what = f"{judge.checker.role} rejects the answer of {judge.reference.role}"
        return settled._replace(fault=Fault(judge.checker.role, what, own.failure.summary))
    return own if own.fault else failed
