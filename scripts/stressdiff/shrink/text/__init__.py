"""Shrinks the text of an input, for generators that cannot be replayed and for pasted input."""

from __future__ import annotations

from stressdiff.shrink.gate import Gate, Oracle
from stressdiff.shrink.steps import text_rank
from stressdiff.shrink.text.blind import shrink_blindly
from stressdiff.shrink.text.structured import shrink_structure

__all__ = ["shrink_text"]


def shrink_text(oracle: Oracle, start: bytes, validated: bool) -> None:
    """Results go to `oracle.keep`. `validated` says that the oracle refuses invalid inputs."""
    gate = Gate(oracle, start, bytes, text_rank)
    shrink_structure(gate, keep_promises=not validated)
    while validated:
        before = gate.best
        shrink_blindly(gate)
        shrink_structure(gate, keep_promises=False)
        if gate.best is before:
            return
