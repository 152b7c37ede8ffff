"""One input at a time from a generator. In a search the worker runs the generator itself."""

from __future__ import annotations

from typing import NamedTuple

from stressdiff.model import Case
from stressdiff.run.outcomes import HelperError, generator_error
from stressdiff.run.pool import Pool
from stressdiff.run.programs import Generator


class Input(NamedTuple):
    text: bytes
    error: HelperError | None = None
    draws: bytes = b""  # as the generator wrote them to its side channel


def generate(
    pool: Pool, generator: Generator, seed: int, plan: bytes = b"", *, fresh: bool = False
) -> Input:
    """A generator that can record its draws does so when it gets a plan, which is its stdin."""
    run = pool.run(generator.program, Case(plan, argument=generator.argument(seed)), fresh=fresh)
    if not (run.clean and run.stdout.strip()):
        return Input(run.stdout, generator_error(generator.program, run))
    return Input(run.stdout, None, run.side)
