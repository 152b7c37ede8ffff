"""What a run comes to, as the workflow fills it in and the reports read it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from stressdiff.kit.definition import Event
from stressdiff.kit.play import Play
from stressdiff.model import Failure, Origin


class Rate(NamedTuple):
    failed: int
    tried: int

    @property
    def fraction(self) -> float:
        return self.failed / self.tried if self.tried else 0.0


class Suspect(NamedTuple):
    name: str
    event: Event
    with_it: Rate
    without_it: Rate
    steps: Sequence[int]  # where it happens in the counterexample


@dataclass
class Explanation:
    play: Play
    wrong_step: int
    suspects: Sequence[Suspect] = ()
    doubt: str = ""  # why there is no suspect


@dataclass
class Finding:
    failure: Failure  # the smallest so far
    original: bytes
    origin: Origin
    case_number: int
    watched: bool  # found under a memory checker
    replayable: bool = True  # whether the seed gives the original again
    validity_checked: bool = True
    shrink_runs: int = 0
    shrink_seconds: float = 0.0
    sizes: tuple[str, str] = ("", "")  # before and after, in the problem's terms
    rate: Rate | None = None  # only for a failure that comes and goes
    detail: str = ""
    diagnosis: str = ""  # from a memory checker, after the counterexample is shown
    hints: list[str] = field(default_factory=list)
    wrong_token: int | None = None
    token_names: Sequence[str] = ()
    explanation: Explanation | None = None
    input_file: Path | None = None
    page_file: Path | None = None


@dataclass
class Search:
    """One pass over a range of seeds."""

    watcher: str = ""  # the memory checker, if any
    first_seed: int = 0
    cases: int = 0
    seconds: float = 0.0
    profiles: Counter[str] = field(default_factory=Counter)


@dataclass
class Result:
    problem: str
    checked: str = ""  # what a pass stands for: "matches the reference"
    searches: list[Search] = field(default_factory=list)
    stored_cases: int = 0  # saved and regression cases, or the one given
    fixed: list[Path] = field(default_factory=list)
    events: dict[str, int] = field(default_factory=dict)  # how many passed cases had each
    has_reference: bool = True
    finding: Finding | None = None
    error: str = ""
    interrupted: bool = False
    seconds: float = 0.0
    notes: list[str] = field(default_factory=list)

    @property
    def cases(self) -> int:
        if self.finding:
            return self.finding.case_number
        return max((search.cases for search in self.searches), default=self.stored_cases)

    @property
    def status(self) -> str:
        if self.finding:
            return "fail"
        return "error" if self.error or self.interrupted else "pass"

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


class Listener(Protocol):
    def progress(self, text: str) -> None: ...

    def shrunk(self) -> None:
        """The counterexample is final; its explanation may take a moment more."""
