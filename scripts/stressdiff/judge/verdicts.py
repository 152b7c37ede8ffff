"""The verdict that the way a run ended earns, whatever it printed."""

from __future__ import annotations

import re

from stressdiff.build.memory_errors import find_memory_error
from stressdiff.model import MEGABYTE, Ending, Failure, Limits, RunResult, Verdict
from stressdiff.run.actor import Role
from stressdiff.text import as_text

RUNAWAY = (Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT)
_FLOOD_BYTES_PER_S = MEGABYTE // 10
_KEPT_OF_A_FLOOD_BYTES = 64 << 10
_LIMIT_VERDICTS = {
    Ending.OUT_OF_TIME: Verdict.TIMEOUT,
    Ending.OUT_OF_MEMORY: Verdict.MEMORY_LIMIT,
    Ending.OUT_OF_OUTPUT: Verdict.OUTPUT_LIMIT,
}


def abnormal_end(
    role: Role, limits: Limits, text: bytes, expected: bytes, run: RunResult
) -> Failure:
    stderr = as_text(run.stderr)
    language = role.program.language
    surplus = len(run.stdout) + run.stderr_bytes - 2 * len(expected)
    if run.ending is Ending.OUT_OF_TIME and surplus > _FLOOD_BYTES_PER_S * max(run.wall_s, 1):
        run = run._replace(ending=Ending.OUT_OF_OUTPUT)  # A slow language floods slowly.
    if run.ending is Ending.OUT_OF_OUTPUT:
        run = run._replace(stdout=run.stdout[:_KEPT_OF_A_FLOOD_BYTES])

    kind, summary = "", f"it {run.how_it_ended(limits)}"
    if role.watcher and (error := find_memory_error(role.watcher, run, role.program.source)):
        verdict, (kind, summary) = Verdict.MEMORY_ERROR, error
    elif run.ending in _LIMIT_VERDICTS:
        verdict = _LIMIT_VERDICTS[run.ending]
    elif re.search(language.out_of_memory, stderr):
        verdict, summary = Verdict.MEMORY_LIMIT, f"it ran out of memory ({limits.memory_mb} MB)"
    else:
        uncaught = re.findall(language.uncaught, stderr)
        verdict, kind = Verdict.CRASH, uncaught[-1] if uncaught else summary
    return Failure(verdict, kind, text, expected, run, summary)


def fails_alike(one: Failure, other: Failure) -> bool:
    """Under a short time limit, an endless printer is stopped by either limit."""
    if one.verdict in RUNAWAY:
        return other.verdict in RUNAWAY
    return (one.verdict, one.kind) == (other.verdict, other.kind)
