"""Shrinks through the recorded draws of a Python generator, so every candidate is its output."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from random import Random

from stressdiff.shrink.draws import calls, sizes, values
from stressdiff.shrink.draws.bounds import explain_bounds
from stressdiff.shrink.draws.explore import explore
from stressdiff.shrink.draws.run import Generated, Plan
from stressdiff.shrink.draws.shrinker import DrawShrinker, Replay
from stressdiff.shrink.shrinker import StillFails

__all__ = ["Generated", "Plan", "Replay", "shrink_draws"]

Pass = Callable[[DrawShrinker], None]

# Big bites first. A stage that shortens the input sends the shrinker back to the first.
STAGES: list[list[Pass]] = [
    [sizes.cut_tails, partial(sizes.delete_items, pieces=8), calls.hoist_calls],
    [partial(sizes.delete_items, pieces=64), sizes.slide_windows],
    [partial(sizes.drop_iterations, pieces=8), partial(values.flatten_values, pieces=8)],
    [values.squeeze_values, sizes.merge_items],
    [partial(values.flatten_values, pieces=sys.maxsize), sizes.slide_windows],
    [partial(sizes.delete_items, pieces=sys.maxsize), partial(sizes.drop_iterations, pieces=256)],
    [values.lower_duplicates, values.lower_values, values.transfer_values],
    [values.lower_pairs, values.switch_options, values.swap_iterations, calls.rotate_calls],
]


def shrink_draws(still_fails: StillFails, start: Generated, replay: Replay) -> str:
    """Results go to `still_fails.keep`. Returns advice if the generator limits the result."""
    shrinker = DrawShrinker(still_fails, start, replay)
    rng = Random(0)
    while True:
        before = shrinker.best
        _descend(shrinker)
        if shrinker.best is before:
            explore(shrinker, rng)
        if shrinker.best is before:
            return explain_bounds(shrinker)


def _descend(shrinker: DrawShrinker) -> None:
    for stage in STAGES:
        before = shrinker.best
        for each in stage:
            each(shrinker)
        if len(shrinker.best.draws) < len(before.draws):
            return
