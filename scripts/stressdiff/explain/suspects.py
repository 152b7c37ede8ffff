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

SAMPLE_CASES = 500
ENOUGH_OF_EACH = 60  # failures and passes
ROUND_CASES = 100
FRESH_SHARE = 0.4  # unrelated cases, which part the cause from what only goes along with it
LARGER_BY = 10
LEAST_FAILURES = 5
LEAST_PASSES = 8
LEAST_PHI = 0.3
NEARLY_ALL = 0.95
CLOSE_SECOND = 0.9
MOST_SUSPECTS = 2


class Trial(NamedTuple):
    events: frozenset[str]
    failed: bool


def gather(
    start: C,
    moves: Moves[C],
    is_valid: Callable[[C], bool],
    attempt: Callable[[Sequence[C]], Sequence[Trial | None]],
    seconds: float,
) -> list[Trial]:
    """Tries relatives of the counterexample, so that even a rare bug shows often enough.

    `attempt` answers for a non-empty prefix of its cases, with None for an invalid one.
    """
    rng = Rng("suspects", 0)
    deadline = time.monotonic() + seconds
    seen, failing = {start}, [start]
    trials: list[Trial] = []
    for _ in range(2 * SAMPLE_CASES // ROUND_CASES):
        cases = [
            case
            for case in dict.fromkeys(_relatives(start, failing, moves, is_valid, rng))
            if case not in seen
        ]
        seen.update(cases)
        while cases and time.monotonic() < deadline:
            answers = attempt(cases)
            trials += filter(None, answers)
            failing += [case for case, trial in zip(cases, answers) if trial and trial.failed]
            cases = cases[len(answers) :]
        failures = len(failing) - 1
        enough = min(failures, len(trials) - failures) >= ENOUGH_OF_EACH
        if enough or len(trials) >= SAMPLE_CASES or time.monotonic() > deadline:
            break
    return trials


def _relatives(
    start: C, failing: Sequence[C], moves: Moves[C], is_valid: Callable[[C], bool], rng: Rng
) -> Iterator[C]:
    size = moves.rank(start)[0]
    for _ in range(ROUND_CASES):
        if rng.chance(FRESH_SHARE):
            yield moves.of_size(rng.between(max(size - 2, moves.least_size), size + LARGER_BY), rng)
        else:
            case = rng.pick(failing)
            for _ in range(rng.between(1, 3)):
                varied = moves.vary(case, rng)
                case = varied if is_valid(varied) else case
            yield case


def rank_suspects(
    trials: Sequence[Trial], events: Mapping[str, Event], steps: Mapping[str, Sequence[int]]
) -> tuple[list[Suspect], str]:
    """Only events of the counterexample (`steps`) can be at fault. Or says why there is none."""
    failures = sum(trial.failed for trial in trials)
    tally = f"{failures} of {len(trials)} similar cases"
    if len(trials) < LEAST_FAILURES + LEAST_PASSES or failures < LEAST_FAILURES:
        advice = " A larger --explain-seconds tries more." if len(trials) < ROUND_CASES else ""
        return [], f"There is too little evidence to point at one rule: you fail {tally}.{advice}"
    if failures > NEARLY_ALL * len(trials) or len(trials) - failures < LEAST_PASSES:
        return [], (
            f"You fail nearly everything ({tally}), so no one rule stands out. "
            "Start with how you read the input and print the answer."
        )
    candidates = []
    for name, event in events.items():
        having = [trial.failed for trial in trials if name in trial.events]
        with_it = Rate(sum(having), len(having))
        without_it = Rate(failures - with_it.failed, len(trials) - with_it.tried)
        if name in steps:
            candidates.append(Suspect(name, event, with_it, without_it, steps[name]))
    suspects = _best(candidates, _as_only_cause) or _best(candidates, _as_one_cause)
    doubt = (
        f"No one rule explains your failures (you fail {tally}). "
        "There may be more than one mistake: fix this case, then run again."
    )
    return suspects, "" if suspects else doubt


def _best(candidates: Sequence[Suspect], score: Callable[[Rate, Rate], float]) -> list[Suspect]:
    """Later candidates are more specific, and win ties."""
    scored = [
        (round(score(each.with_it, each.without_it), 2), each) for each in reversed(candidates)
    ]
    scored.sort(key=lambda each: -each[0])
    bar = max([LEAST_PHI, *(CLOSE_SECOND * value for value, _ in scored)])
    return [suspect for value, suspect in scored[:MOST_SUSPECTS] if value >= bar]


def _as_only_cause(with_it: Rate, without_it: Rate) -> float:
    """It would be in every failure, so each failure without it counts heavily."""
    if without_it.failed and with_it.fraction < 0.5:
        return 0.0  # Neither needed for a failure nor likely to bring one: a bystander.
    explained = with_it.failed / (with_it.failed + without_it.failed)
    return _phi(with_it, without_it) * explained**4


def _as_one_cause(with_it: Rate, without_it: Rate) -> float:
    """Beside other mistakes, an event must all but guarantee a failure."""
    sure = with_it.fraction >= NEARLY_ALL and with_it.tried >= 2 * LEAST_FAILURES
    return _phi(with_it, without_it) if sure and without_it.fraction < 0.5 else 0.0


def _phi(with_it: Rate, without_it: Rate) -> float:
    failures = with_it.failed + without_it.failed
    passes = with_it.tried + without_it.tried - failures
    spread = math.sqrt(with_it.tried * without_it.tried / (failures * passes))
    return (with_it.fraction - without_it.fraction) * spread
