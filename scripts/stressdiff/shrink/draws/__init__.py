"""Shrinks through the recorded draws of a generator, so that every candidate is its output."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from random import Random

from stressdiff.shrink.draws import calls, sizes, values
from stressdiff.shrink.draws.bounds import Locate, explain_bounds, locate_in_script
from stressdiff.shrink.draws.branches import SMALL_DRAWS, search_branches
from stressdiff.shrink.draws.explore import explore
from stressdiff.shrink.draws.run import Draw, Generated, Plan, Run
from stressdiff.shrink.draws.shrinker import DrawShrinker, Replay
from stressdiff.shrink.shrinker import StillFails

__all__ = ["Draw", "Generated", "Plan", "Replay", "Run", "shrink_draws"]

Pass = Callable[[DrawShrinker], None]

# The largest steps come first. A stage that leaves fewer draws sends the shrinker back to the top.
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
# Past this length, a replay and a run of the programs cost far more than starting a process does.
LARGE_BYTES = 10_000


def shrink_draws(
    still_fails: StillFails,
    start: Generated,
    replay: Replay,
    *,
    validated: bool = False,
    locate: Locate = locate_in_script,
) -> str:
    """Results go to `still_fails.keep`. Returns advice if the generator limits the result.

    `validated` says that `still_fails` refuses invalid inputs.
    """
    shrinker = DrawShrinker(still_fails, start, replay, validated)
    rng = Random(0)
    _shorten_large(shrinker, rng)
    while True:
        before = shrinker.best
        _descend(shrinker)
        if shrinker.best is before:
            explore(shrinker, rng)
        if shrinker.best is before:
            search_branches(shrinker, rng)
        if shrinker.best is before:
            return explain_bounds(shrinker, locate)


def _shorten_large(shrinker: DrawShrinker, rng: Random) -> None:
    """Tries short inputs first: hundreds of them cost less than a few passes over a large one."""
    if len(shrinker.best.text) > LARGE_BYTES:
        sizes.cut_likely_sizes(shrinker, LARGE_BYTES)
    if len(shrinker.best.text) > LARGE_BYTES and len(shrinker.best.draws) > SMALL_DRAWS:
        search_branches(shrinker, rng)


def _descend(shrinker: DrawShrinker) -> None:
    for stage in STAGES:
        before = len(shrinker.best.draws)
        for each in stage:
            each(shrinker)
        if len(shrinker.best.draws) < before:
            return
