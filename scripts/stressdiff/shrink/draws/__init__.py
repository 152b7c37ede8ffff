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
from stressdiff.shrink.draws.shrinker import Replay, Shrinker
from stressdiff.shrink.gate import Oracle

__all__ = ["Generated", "Plan", "Replay", "shrink_draws"]

Pass = Callable[[Shrinker], None]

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


def shrink_draws(oracle: Oracle, start: Generated, replay: Replay) -> str:
    """Results go to `oracle.keep`. Returns a sentence if the generator's bounds are in the way."""
    shrinker = Shrinker(oracle, start, replay)
    rng = Random(0)
    while True:
        before = shrinker.best
        _descend(shrinker)
        if shrinker.best is before:
            explore(shrinker, rng)
        if shrinker.best is before:
            return explain_bounds(shrinker)


def _descend(shrinker: Shrinker) -> None:
    for stage in STAGES:
        before = shrinker.best
        for each in stage:
            each(shrinker)
        if len(shrinker.best.draws) < len(before.draws):
            return
