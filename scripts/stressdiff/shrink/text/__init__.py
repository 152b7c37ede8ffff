"""Shrinks the text of an input, for generators that cannot be replayed and for pasted input.

What it works out about an input is of use by itself. `find_templates` reads the layout,
`read_case` gives a test case's values, `Outline` says which are sizes and indices, and
`infer_constraints` lists the rules that they seem to keep.
"""

from __future__ import annotations

from stressdiff.shrink.shrinker import Shrinker, StillFails
from stressdiff.shrink.steps import LARGE_BYTES, is_tiny, text_rank
from stressdiff.shrink.text.adjacency import find_lists, shrink_lists
from stressdiff.shrink.text.blind import shrink_blindly
from stressdiff.shrink.text.blocks import cut_blocks
from stressdiff.shrink.text.constraints import infer_constraints
from stressdiff.shrink.text.outline import Outline
from stressdiff.shrink.text.structured import Cases
from stressdiff.shrink.text.tables import read_case
from stressdiff.shrink.text.template import LINES, Template, find_templates

__all__ = ["Outline", "find_templates", "infer_constraints", "read_case", "shrink_text"]

READINGS_TRIED = 3
_GO_FURTHER = "A --format file or a --validator would let it shrink further."


def shrink_text(still_fails: StillFails, start: bytes, validated: bool) -> str:
    """Results go to `still_fails.keep`. `validated` says that it refuses invalid inputs.

    Returns advice if it is our guesses that keep the result large.
    """
    shrinker = Shrinker(still_fails, start, bytes, text_rank)
    advice = _shrink_by_guesses(shrinker, validated)
    if not validated:
        return advice and f"{advice} {_GO_FURTHER}"
    # It goes on from where it would have stopped without a validator, so it never does worse.
    # While the input is large, every pass takes its large steps before any takes small ones.
    for coarse in (True, False):
        before = None
        while shrinker.best is not before and not (coarse and len(shrinker.best) <= LARGE_BYTES):
            before = shrinker.best
            for reading in range(READINGS_TRIED):
                for template in _templates(shrinker)[reading : reading + 1]:
                    Cases(shrinker, template, constrained=False).shrink(coarse=coarse)
                cut_blocks(shrinker)
            shrink_blindly(shrinker, coarse=coarse)
    return ""


def _templates(shrinker: Shrinker[bytes]) -> list[Template]:
    return find_templates([line.split() for line in LINES.findall(shrinker.best)])


def _shrink_by_guesses(shrinker: Shrinker[bytes], validated: bool) -> str:
    """Keeps all that the input plainly has. Returns a sentence on what kept it large, if any."""
    lines = LINES.findall(shrinker.best)
    if lists := find_lists([line.split() for line in lines]):
        if shrink_lists(shrinker, lists, lines[0]) or is_tiny(shrinker.best):
            return ""
        return "The input was left as it is, since it seems to hold a graph as adjacency lists."
    templates = _templates(shrinker)
    if not templates:
        unread = "The input was left as it is, since its format could not be worked out."
        return "" if is_tiny(shrinker.best) else unread
    cases = Cases(shrinker, templates[0], templates[1:], constrained=True)
    cases.shrink(coarse=True)
    if validated and len(shrinker.best) > LARGE_BYTES:
        return ""
    cases.shrink()
    rule = "" if validated or is_tiny(shrinker.best) else cases.binding_rule()
    return rule and f"A rule that was guessed from the input keeps it this large: {rule}."
