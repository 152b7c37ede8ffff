"""Ranks events by how well they separate the cases a solution fails from those it passes."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from stressdiff.kit.definition import Event, Moves
from stressdiff.kit.rng import Rng
from stressdiff.model import Rate
from stressdiff.results import Suspect

C = TypeVar("C")


class Sample(NamedTuple):
    """How many cases are tried. These are counts, so that a busy machine gives the same advice."""

    round_cases: int  # Each round varies the failing cases of the rounds before it.
    enough_of_each: int  # failures and passes
    most_cases: int


FULL = Sample(round_cases=100, enough_of_each=60, most_cases=500)
# For runs that take a tenth of a second, since they start a runtime or wait for a time limit.
QUICK = Sample(round_cases=30, enough_of_each=15, most_cases=90)

_ROUNDS_FOR_REPEATS = 2  # times the rounds that a sample would take if no case came up twice
_UNRELATED_SHARE = 0.4  # Unrelated cases part the cause from what only goes along with it.
_SMALLER_BY, _LARGER_BY = 2, 10  # than the counterexample; in larger cases, everything happens
_MOST_VARIATIONS = 3  # of one case; with more, it seldom fails any longer

# The scores are phi coefficients: 1 for an event that comes with the failures and with nothing
# else, and 0 for one that has nothing to do with them.
_FEWEST_FAILURES, _FEWEST_PASSES = 5, 8  # With fewer, some event always fits by chance.
_LEAST_SCORE = 0.4  # An event that is merely common in the failing cases reaches about a third.
_NEARLY_ALL = 0.95
_CLOSE_SECOND = 0.9  # of the best score; the sample is too small to tell closer ones apart
_MOST_SUSPECTS = 2
_SCORE_DIGITS = 2  # Scores that agree this far count as a tie.
# An event that is missing from a tenth of the failures loses a third of its score.
_MISSED_FAILURES_POWER = 4


class Trial(NamedTuple):
    events: frozenset[str]
    failed: bool


def gather(
    start: C,
    moves: Moves[C],
    is_valid: Callable[[C], bool],
    attempt: Callable[[Sequence[C]], Sequence[Trial | None]],
    deadline: float,
    sample: Sample = FULL,
) -> list[Trial]:
    """Tries relatives of the counterexample, so that even a rare bug shows often enough.

    `attempt` answers for a non-empty prefix of its cases, with None for one that does not count.
    """
    rng = Rng("suspects", 0)
    seen, failing = {start}, [start]
    trials: list[Trial] = []
    for _ in range(_ROUNDS_FOR_REPEATS * sample.most_cases // sample.round_cases):
        relatives = _relatives(start, failing, moves, is_valid, rng, sample.round_cases)
        cases = [case for case in dict.fromkeys(relatives) if case not in seen]
        seen.update(cases)
        while cases and time.monotonic() < deadline:
            answers = attempt(cases)
            trials += filter(None, answers)
            failing += [case for case, trial in zip(cases, answers) if trial and trial.failed]
            cases = cases[len(answers) :]
        failures = len(failing) - 1
        enough = min(failures, len(trials) - failures) >= sample.enough_of_each
        if enough or len(trials) >= sample.most_cases or time.monotonic() > deadline:
            break
    return trials


def _relatives(
    start: C,
    failing: Sequence[C],
    moves: Moves[C],
    is_valid: Callable[[C], bool],
    rng: Rng,
    count: int,
) -> Iterator[C]:
    size = moves.rank(start)[0]
    least, most = max(size - _SMALLER_BY, moves.least_size), size + _LARGER_BY
    for _ in range(count):
        if rng.chance(_UNRELATED_SHARE):
            yield moves.of_size(rng.between(least, most), rng)
        else:
            case = rng.pick(failing)
            for _ in range(rng.between(1, _MOST_VARIATIONS)):
                varied = moves.vary(case, rng)
                case = varied if is_valid(varied) else case
            yield case


def rank_suspects(
    trials: Sequence[Trial], events: Mapping[str, Event], steps: Mapping[str, Sequence[int]]
) -> tuple[list[Suspect], str]:
    """Only events of the counterexample (`steps`) can be at fault. Or says why there is none."""
    failures = sum(trial.failed for trial in trials)
    tally = f"{failures} of {len(trials)} similar cases"
    if len(trials) < _FEWEST_FAILURES + _FEWEST_PASSES or failures < _FEWEST_FAILURES:
        return [], f"There is too little evidence to point at one rule: you fail {tally}."
    if failures > _NEARLY_ALL * len(trials) or len(trials) - failures < _FEWEST_PASSES:
        return [], f"You fail nearly everything ({tally}), so no one rule stands out."
    candidates = []
    for name, event in events.items():
        having = [trial.failed for trial in trials if name in trial.events]
        with_it = Rate(sum(having), len(having))
        without_it = Rate(failures - with_it.failed, len(trials) - with_it.tried)
        if name in steps:
            candidates.append(Suspect(name, event, with_it, without_it, steps[name]))
    suspects = _best(candidates, _as_only_cause) or _best(candidates, _as_one_cause)
    return suspects, "" if suspects else f"No one rule explains your failures (you fail {tally})."


def _best(candidates: Sequence[Suspect], score: Callable[[Rate, Rate], float]) -> list[Suspect]:
    """Later candidates are more specific, and win ties."""
    scored = [
        (round(score(each.with_it, each.without_it), _SCORE_DIGITS), each)
        for each in reversed(candidates)
    ]
    scored.sort(key=lambda each: -each[0])
    bar = max([_LEAST_SCORE, *(_CLOSE_SECOND * value for value, _ in scored)])
    return [suspect for value, suspect in scored[:_MOST_SUSPECTS] if value >= bar]


def _as_only_cause(with_it: Rate, without_it: Rate) -> float:
    """It would be in every failure, so each failure without it counts heavily."""
    if without_it.failed and not _mostly_fails(with_it):
        return 0.0  # It is neither needed for a failure nor likely to bring one.
    explained = with_it.failed / (with_it.failed + without_it.failed)
    return _phi(with_it, without_it) * math.pow(explained, _MISSED_FAILURES_POWER)


def _as_one_cause(with_it: Rate, without_it: Rate) -> float:
    """Beside other mistakes, an event must all but guarantee a failure."""
    sure = with_it.fraction >= _NEARLY_ALL and with_it.tried >= 2 * _FEWEST_FAILURES
    return _phi(with_it, without_it) if sure and not _mostly_fails(without_it) else 0.0


def _mostly_fails(rate: Rate) -> bool:
    return rate.failed >= rate.tried - rate.failed and rate.tried > 0


def _phi(with_it: Rate, without_it: Rate) -> float:
    failures = with_it.failed + without_it.failed
    passes = with_it.tried + without_it.tried - failures
    spread = math.sqrt(with_it.tried * without_it.tried / (failures * passes))
    return (with_it.fraction - without_it.fraction) * spread
