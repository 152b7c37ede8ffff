"""A program in its part: warm while that can be trusted, and fresh whenever it matters."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from stressdiff.build.program import Program
from stressdiff.model import (
    HIDDEN_INPUT_FILE,
    INPUT_FILE,
    CannotJudge,
    Ending,
    Limits,
    Request,
    RunResult,
)
from stressdiff.run.protocol import ServerLost
from stressdiff.run.runner import Runner
from stressdiff.text import as_text, excerpt, short_path
from stressdiff.workspace import Workspace

# A helper that takes longer warm is tried fresh: it gains nothing warm, and may hang by our fault.
WARM_HELPER_TIME_S = 2.0
SOLUTION = "solution"
DIFFERS_WARM = "it behaved differently in a warm process"


@dataclass
class Role:
    """What all workers share about one program."""

    name: str  # "solution", "reference", ...
    program: Program
    limits: Limits
    warm: bool
    note: Callable[[str], None]
    watcher: str = ""  # the memory checker that it runs under, if any
    hides_input_file: bool = False
    repeatable: bool = True  # until one request is seen to give two outputs
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __str__(self) -> str:
        return f"the {self.name} {short_path(self.program.source)}"

    @property
    def warm_limits(self) -> Limits:
        if self.name == SOLUTION:
            return self.limits
        return self.limits._replace(time_s=min(self.limits.time_s, WARM_HELPER_TIME_S))

    def go_fresh(self, reason: str) -> None:
        with self._lock:
            was_warm, self.warm = self.warm, False
        if was_warm:
            self.note(f"{self} runs in a fresh process for every case, which is slower: {reason}")

    def with_own_name(self, text: str) -> str:
        """With the user's own file named, and not our copy of it."""
        copy = self.program.copy_name
        return text.replace(copy, short_path(self.program.source)) if copy else text

    def last_words(self, result: RunResult) -> str:
        """The telling part of its stderr. Java's and node's traces begin at the fault."""
        text = re.sub(r"(?m)^\s+at .*\bnode:.*\n", "", self.with_own_name(as_text(result.stderr)))
        return excerpt(text, 10, 0) if re.search(r"(?m)^\s+at ", text) else excerpt(text, 4, 12)

    def fault(self, result: RunResult, what: str = "") -> Fault:
        what = what or result.how_it_ended(self.limits)
        said = self.last_words(result)
        if result.ending is Ending.OUT_OF_TIME:
            said = "If it needs longer, raise --helper-time-limit."
        return Fault(self, f"{self} {what}", said, result)


class Fault(NamedTuple):
    """A failure of some program other than the solution."""

    role: Role
    what: str
    said: str = ""
    run: RunResult | None = None

    @property
    def seen_warm(self) -> bool:
        return bool(self.run and not self.run.fresh)

    def retract(self) -> None:
        """For a fault that a fresh process does not show."""
        slow = self.run and self.run.ending is Ending.OUT_OF_TIME
        self.role.go_fresh("it takes seconds" if slow else DIFFERS_WARM)

    def error(self, where: str, text: bytes = b"") -> CannotJudge:
        said = f":\n{self.said}" if self.said else ""
        shown = f"\nThe input:\n{excerpt(as_text(text), 10, 0)}" if text.strip() else ""
        return CannotJudge(f"{self.what}, {where}{said}{shown}")


class Actor:
    """One worker's processes for a role."""

    def __init__(self, workspace: Workspace, guard: Path, role: Role) -> None:
        self.role = role
        self.warm_runner = Runner(workspace, guard, role.program, warm=True)
        self.fresh_runner = Runner(workspace, guard, role.program, warm=False)
        self.runners = (self.warm_runner, self.fresh_runner)

    def warm_up(self) -> None:
        if self.role.warm:
            self.warm_runner.start(self.role.limits)

    def run(
        self, requests: Sequence[Request], limits: Limits | None = None, *, fresh: bool = False
    ) -> list[RunResult]:
        """Answers for a non-empty prefix of the requests."""
        if self.role.hides_input_file:
            requests = [
                each._replace(stdin_name=HIDDEN_INPUT_FILE)
                if each.stdin_name == INPUT_FILE
                else each
                for each in requests
            ]
        if self.role.warm and not fresh:
            try:
                return self.warm_runner.run(requests, limits or self.role.warm_limits)
            except ServerLost as error:
                self.role.go_fresh(str(error))
        try:
            return self.fresh_runner.run(requests, limits or self.role.limits)
        except ServerLost as error:
            raise CannotJudge(f"cannot run {self.role}: {error}") from None

    def run_fresh(self, request: Request, limits: Limits | None = None) -> RunResult:
        return self.run([request], limits, fresh=True)[0]

    def run_until_timeout(
        self, requests: Sequence[Request], limits: Limits | None = None, *, fresh: bool = False
    ) -> list[RunResult]:
        """Answers for all the requests, or up to one that runs out of time."""
        results: list[RunResult] = []
        while len(results) < len(requests):
            results += self.run(requests[len(results) :], limits, fresh=fresh)
            if results[-1].ending is Ending.OUT_OF_TIME:
                break
        return results
