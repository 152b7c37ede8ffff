"""The plain values that every layer shares."""

from __future__ import annotations

import signal
from collections.abc import Sequence
from enum import Enum, IntEnum
from pathlib import Path
from typing import NamedTuple

MEGABYTE = 1 << 20
INPUT_FILE = "input.txt"  # the case's name in the scratch folder, for a leftover freopen
HIDDEN_INPUT_FILE = ".stdin"
ARGUMENT = "{argument}"  # in a command, stands for each request's argument


class CannotJudge(Exception):
    """Something other than the solution is at fault. The message says what, for the user."""


class Verdict(Enum):
    WRONG_ANSWER = "wrong-answer"
    CRASH = "crash"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    MEMORY_ERROR = "memory-error"


class Ending(IntEnum):
    """How a run ended, numbered as in hosts/c/channel.h."""

    EXITED = 0
    SIGNALLED = 1
    OUT_OF_TIME = 2
    OUT_OF_MEMORY = 3
    OUT_OF_OUTPUT = 4
    THREAD_CRASHED = 7  # found by the driver, since the process still exits with 0


class Limits(NamedTuple):
    time_s: float
    memory_mb: int
    output_bytes: int = 16 * MEGABYTE
    stack_mb: int = 256


class Request(NamedTuple):
    stdin: bytes
    argument: str = ""
    stdin_name: str = INPUT_FILE
    other_files: Sequence[tuple[str, bytes]] = ()


class RunResult(NamedTuple):
    ending: Ending
    code: int  # the exit status, or the signal
    wall_s: float
    stdout: bytes
    stderr: bytes  # its two ends, when it is long
    stderr_bytes: int
    fresh: bool  # whether it had a plain process of its own

    @property
    def clean(self) -> bool:
        return not (self.ending or self.code)

    def how_it_ended(self, limits: Limits) -> str:
        if self.ending is Ending.OUT_OF_TIME:
            return f"was still running after {limits.time_s:g} s"
        if self.ending is Ending.OUT_OF_MEMORY:
            return f"used more than {limits.memory_mb} MB"
        if self.ending is Ending.OUT_OF_OUTPUT:
            return "kept printing until it was stopped"
        if self.ending is Ending.THREAD_CRASHED:
            return "had an uncaught exception in a thread"
        if self.ending is Ending.SIGNALLED:
            names = {member.value: member.name for member in signal.Signals}
            name = names.get(self.code, f"signal {self.code}")
            return f"was killed by {name} ({signal.strsignal(self.code)})"
        return f"exited with status {self.code}"


class Origin(NamedTuple):
    """Where a case came from: a seed, a file, or both for a saved case."""

    seed: int | None = None
    profile: str | None = None
    file: Path | None = None


class Failure(NamedTuple):
    verdict: Verdict
    kind: str  # tells one crash from another: an exception's type, a signal
    input: bytes
    expected: bytes
    run: RunResult
    summary: str  # one line: how it ended, or what the checker said
