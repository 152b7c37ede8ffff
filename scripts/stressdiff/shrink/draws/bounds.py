"""Tells the user when it is the generator that keeps the result large."""

from __future__ import annotations

from stressdiff.hosts.tape import FRAME_END, INTEGER, PICK, REAL
from stressdiff.shrink.draws.run import Run
from stressdiff.shrink.draws.shrinker import DrawShrinker

TINY_TOKENS = 20
TINY_BYTES = 60
MOST_PROBES = 10


def explain_bounds(shrinker: DrawShrinker) -> str:
    """A sentence, if even the generator's simplest output is about as long as the result."""
    best = shrinker.best
    if not best.draws or _is_tiny(best):
        return ""
    if not _at_floor(shrinker):
        return ""
    held = [
        at
        for at in (positions[0] for positions in best.sites.values())
        if best.draws[at].kind == INTEGER and 2 < best.draws[at].value == best.draws[at].low
    ]
    for at in sorted(held, key=lambda at: -best.draws[at].low)[:MOST_PROBES]:
        draw = best.draws[at]
        raised = shrinker.replay(best.edit({at: draw.value + 1}))
        if raised and _bulk(raised) > _bulk(best):
            return (
                f"The generator never draws a size below {draw.low} at {_line(draw.site)}; "
                "lower that bound to get a smaller input."
            )
    site = max(best.sites, key=lambda site: len(best.at(site)))
    if len(best.at(site)) * 10 < _bulk(best):
        return "The generator prints no input much smaller than this; let it draw its sizes."
    return (
        f"The generator draws {len(best.at(site))} values at {_line(site)}, and no draw lowers "
        "that number; draw the size at random, from 1 up, to get a smaller input."
    )


def _at_floor(shrinker: DrawShrinker) -> bool:
    """If the generator can print much less, it is the failure that needs the size."""
    best = shrinker.best
    lowest = {at: draw.simplest for at, draw in enumerate(best.draws)}
    tops = {at: draw.high for at, draw in enumerate(best.draws) if draw.kind in (PICK, REAL)}
    runs = [shrinker.replay(best.edit(values)) for values in (lowest, {**lowest, **tops})]
    return any(runs) and not any(
        _is_tiny(run) or _bulk(run) * 2 < _bulk(best) for run in runs if run
    )


def _is_tiny(run: Run) -> bool:
    longest = max(map(len, run.text.split()), default=0)
    return run.tokens <= TINY_TOKENS and (len(run.text) <= TINY_BYTES or longest <= TINY_TOKENS)


def _bulk(run: Run) -> int:
    """The tokens, with a long string counted by its characters."""
    return sum(len(token) if len(token) > TINY_TOKENS else 1 for token in run.text.split())


def _line(site: str) -> str:
    """The innermost line, and the line that called it if that is another."""
    places = [frame.rsplit(":", 2)[:2] for frame in site.split(FRAME_END)[:-1]]
    name, line = places[-1]
    callers = [number for file, number in places if file == name and number != line]
    return f"{name} line {line}" + (f" (called from line {callers[-1]})" if callers else "")
