"""Puts the right play, the wrong step and the suspects together for a bundled problem."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from stressdiff.explain.suspects import Trial, gather, rank_suspects
from stressdiff.explain.tracer import steps_by_event
from stressdiff.explain.wrong_step import first_wrong_step
from stressdiff.findings import Explanation
from stressdiff.judge.verdicts import fails_alike
from stressdiff.kit.definition import Story, Trace
from stressdiff.model import Failure
from stressdiff.problem import Bundled
from stressdiff.search.crew import Crew


def explain(
    crew: Crew, bundled: Bundled, story: Story[Any], failure: Failure, trace: Trace, seconds: float
) -> Explanation:
    """The crew's reference must be the bundled one, which names each case's events on stderr."""
    case = bundled.parse(failure.input.decode())
    terms = crew.hasty_terms(failure)

    def failing(lengths: Sequence[int]) -> list[bool]:
        prefixes = [bundled.write(story.prefix(case, length)) for length in lengths]
        return [bool(outcome.failure) for outcome in crew.examine(prefixes, terms)]

    def attempt(cases: Sequence[Any]) -> list[Trial | None]:
        outcomes = crew.examine_valid([bundled.write(each) for each in cases], terms)
        return [
            Trial(frozenset(outcome.answer.stderr.decode().split()), bool(outcome.failure))
            # A failure of another kind is likely another bug, and would blur this one.
            if outcome and (not outcome.failure or fails_alike(failure, outcome.failure))
            else None
            for outcome in outcomes
        ]

    explanation = Explanation(
        story.tell(case, trace), first_wrong_step(story.length(case), failing)
    )
    if moves := bundled.definition.moves:
        trials = gather(case, moves, bundled.is_valid, attempt, seconds)
        explanation.suspects, explanation.doubt = rank_suspects(
            trials, story.events, steps_by_event(trace)
        )
    return explanation
