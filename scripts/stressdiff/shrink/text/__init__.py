"""Shrinks the text of an input, for generators that cannot be replayed and for pasted input."""

from __future__ import annotations

from stressdiff.shrink.shrinker import Shrinker, StillFails
from stressdiff.shrink.steps import text_rank
from stressdiff.shrink.text.blind import shrink_blindly
from stressdiff.shrink.text.structured import shrink_structure

__all__ = ["shrink_text"]


def shrink_text(still_fails: StillFails, start: bytes, validated: bool) -> None:
    """Results go to `still_fails.keep`. `validated` says that it refuses invalid inputs."""
    shrinker = Shrinker(still_fails, start, bytes, text_rank)
    shrink_structure(shrinker, keep_promises=not validated)
    while validated:
        before = shrinker.best
        shrink_blindly(shrinker)
        shrink_structure(shrinker, keep_promises=False)
        if shrinker.best is before:
            return
