"""Chooses where candidates come from: a problem's edits, a generator's draws, or the text."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from stressdiff.build.languages import PYTHON
from stressdiff.context import Context
from stressdiff.hosts import RECORD
from stressdiff.kit.tokens import InvalidInput
from stressdiff.model import LARGEST_SEED
from stressdiff.problem.inputs import trimmed
from stressdiff.results import Counterexample
from stressdiff.run.generators import generate
from stressdiff.shrink.edits import EditShrinker
from stressdiff.shrink.shrinker import Shrinker, StillFails

_EXPLORE_SHARE = 0.2  # of --shrink-seconds, for the search among smaller cases
_NEW_RECORDING_S = 3.0
_OTHER_SEEDS, _SEEDS_AT_ONCE, _OTHER_SEEDS_S = 256, 32, 1.0
_SMALL_BYTES = 60


@dataclass
class Attempt:
    """What a source of candidates works with, and what it has to say about them."""

    context: Context
    found: Counterexample
    still_fails: StillFails
    best: Callable[[], bytes]
    candidates_are_valid: bool = True  # for those that are offered from now on
    hints: list[str] = field(default_factory=list)


def shrink_by_best_source(attempt: Attempt) -> None:
    if not (_by_edits(attempt) or _by_draws(attempt)):
        _by_text(attempt)


def _by_edits(attempt: Attempt) -> bool:
    context, problem = attempt.context, attempt.context.problem
    if not (problem.definition and (edits := problem.definition.moves)):
        return False
    EditShrinker(
        attempt.still_fails,
        problem.parse(attempt.best().decode()),
        edits,
        problem.write,
        problem.is_valid,
        (lambda each: context.trace(problem.write(each))[0]) if problem.story else None,
    ).shrink((), context.settings.shrink_seconds * _EXPLORE_SHARE)
    return True


def _by_draws(attempt: Attempt) -> bool:
    context, origin = attempt.context, attempt.found.origin
    generator, seed = context.programs.generator_of(origin.generator), origin.seed
    if (
        not (generator and generator.source and generator.program.language is PYTHON)
        or seed is None
    ):
        return False
    from stressdiff.shrink.draws import Generated, Plan, shrink_draws
    from stressdiff.shrink.draws.encoding import decode_recording, encode_plan

    def replay(plan: Plan | None) -> Generated | None:
        request = RECORD + encode_plan(plan)
        made = generate(context.pool, generator, seed, request)
        try:
            text = context.problem.tidy(made.text) if context.problem.definition else made.text
        except InvalidInput:
            return None
        return None if made.error else decode_recording(text, made.draws)

    # A generator seeded from the clock gives another input now, which may fail as well.
    deadline = time.monotonic() + _NEW_RECORDING_S
    start = replay(None)
    while start and start.draws and start.text != attempt.found.original:
        if attempt.still_fails.first_failing([start.text]) is not None:
            break
        start = replay(None) if time.monotonic() < deadline else None
    if not (start and start.draws):
        return False
    if bound := shrink_draws(attempt.still_fails, start, replay):
        attempt.hints.append(bound)
    return True


def _by_text(attempt: Attempt) -> None:
    from stressdiff.shrink.text import shrink_text

    context = attempt.context
    validated = bool(context.programs.validator or context.problem.definition)
    if not validated:
        _by_other_seeds(attempt)
    attempt.candidates_are_valid = validated
    if attempt.found.origin.seed is None:
        _without_extra_space(attempt)
    start = attempt.best()
    shrink_text(attempt.still_fails, start, validated)
    if not validated and attempt.best() == start and len(start) > _SMALL_BYTES:
        attempt.hints.append(
            "With no --validator, only changes that surely keep the format are tried. "
            "Give one to shrink further."
        )


def _without_extra_space(attempt: Attempt) -> None:
    """A pasted input often has empty lines and spaces that the judge's own has not."""
    text = trimmed(attempt.best())
    if text in (attempt.best(), b""):
        return
    if attempt.still_fails.first_failing([text]) is None:
        attempt.hints.append(
            "The failure needs the input's white space as it is: with no empty line, no extra "
            "space and a newline at the end, it does not show. Check the judge's own input."
        )
    else:
        attempt.still_fails.keep(text)


def _by_other_seeds(attempt: Attempt) -> None:
    """What the generator printed is valid, even in a format that we cannot work out."""
    context, seed = attempt.context, attempt.found.origin.seed
    if not context.programs.generators or seed is None:
        return
    deadline = time.monotonic() + _OTHER_SEEDS_S
    shrinker = Shrinker(attempt.still_fails, attempt.best(), bytes, len)
    for first in range(seed + 1, seed + 1 + _OTHER_SEEDS, _SEEDS_AT_ONCE):
        texts = []
        for made in context.generate(
            each & LARGEST_SEED for each in range(first, first + _SEEDS_AT_ONCE)
        ):
            texts += [] if made.error else [made.input]
            if time.monotonic() > deadline:
                break
        shrinker.offer_first(sorted(texts, key=len))
        if time.monotonic() > deadline:
            return
