"""Finds and loads problems: bundled ones by their folders, others from the user's files."""

from __future__ import annotations

import importlib.util
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from stressdiff.kit.definition import Definition
from stressdiff.kit.tokens import InvalidInput, Tokens
from stressdiff.model import CannotJudge
from stressdiff.settings import Settings
from stressdiff.text import decode_pasted, short_path

_PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = (_PACKAGE / "bundled").is_dir()
ROOT = _PACKAGE / "bundled" if INSTALLED else _PACKAGE.parent.parent
OWN_PROBLEM = "custom"


@dataclass(frozen=True)
class Bundled:
    name: str
    definition: Definition[Any]

    @property
    def solver(self) -> Path:
        return ROOT / "solver" / f"{self.name}.c"

    @property
    def brute(self) -> Path:
        return ROOT / "brute" / f"{self.name}.c"

    @property
    def landmarks_file(self) -> Path:
        return ROOT / "gen" / self.name / "landmarks.txt"

    def landmarks(self) -> Iterator[Any]:
        """Tiny cases with rare events, the smallest first (scripts/landmarks.py)."""
        if self.landmarks_file.exists():
            yield from map(self.parse, self.landmarks_file.read_text().splitlines())

    def regression_cases(self) -> list[Path]:
        return sorted((ROOT / "cases" / self.name).glob("*.in"))

    def parse(self, text: str) -> Any:
        """Raises InvalidInput."""
        tokens = Tokens(text)
        case = self.definition.read(tokens)
        tokens.end_input()
        return case

    def accepts(self, data: bytes) -> bool:
        """Whether it is valid as it stands, layout and all."""
        tokens = Tokens(data.decode("latin-1"))
        try:
            self.definition.read(tokens)
        except InvalidInput:
            return False
        return tokens.has_exact_layout()

    def is_valid(self, case: Any) -> bool:
        return self.accepts(self.write(case))

    def write(self, case: Any) -> bytes:
        return self.definition.write(case).encode()

    def tidy(self, data: bytes) -> bytes:
        """Any valid input, in the judge's exact layout. Raises InvalidInput."""
        return self.write(self.parse(decode_pasted(data)))

    def check_profile(self, profile: str) -> None:
        if profile not in self.definition.profiles:
            raise unknown(f"profile of {self.name}", profile, list(self.definition.profiles))


@dataclass(frozen=True)
class Problem:
    name: str
    bundled: Bundled | None
    solution: Path
    reference: Path | None


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in ROOT.glob("gen/*/__init__.py"))


@cache
def load_bundled(name: str) -> Bundled:
    if name not in bundled_names():
        meant = guess_bundled(Path(name))
        if meant:
            return meant
        raise unknown("problem", name, bundled_names())
    module_name = f"stressdiff_problem_{name}"
    spec = importlib.util.spec_from_file_location(module_name, ROOT / "gen" / name / "__init__.py")
    assert spec and spec.loader
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return Bundled(name, module.PROBLEM)


def guess_bundled(path: Path) -> Bundled | None:
    """By the file's name, or else by the nearest folder that names a problem."""
    problems = [load_bundled(name) for name in bundled_names()]
    for part in reversed(path.parts):
        words = re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", part).lower())
        named = [
            problem
            for problem in problems
            if any(re.search(alias, words) for alias in problem.definition.aliases)
            or re.search(rf"(?<![a-z]){re.escape(problem.name)}(?![a-z])", words)
        ]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def make_problem(name: str | None, settings: Settings) -> Problem:
    """With a reference or checker of the user's own, a name that is not bundled is a label."""
    judges_itself = settings.brute or settings.checker
    if name is not None and (name in bundled_names() or not judges_itself):
        bundled = load_bundled(name)
        if settings.profile is not None:
            bundled.check_profile(settings.profile)
        solution = settings.solution or bundled.solver
        return Problem(bundled.name, bundled, solution, settings.brute or bundled.brute)
    if name is not None and not re.fullmatch(r"\w[\w.-]*", name):
        raise CannotJudge(f"{name!r} cannot name a problem: use letters, digits and hyphens")
    if not settings.solution:
        raise CannotJudge("a problem of your own needs --solution (SOLUTION= with make)")
    return Problem(name or OWN_PROBLEM, None, settings.solution, settings.brute)


def unknown(what: str, given: str, options: list[str]) -> CannotJudge:
    import difflib

    close = difflib.get_close_matches(given.lower(), options, 1, 0.5)
    advice = f"Did you mean {close[0]}? " if close else ""
    if Path(given).is_file():
        advice = f"To test that file, say --solution {short_path(Path(given))}. "
    return CannotJudge(f"{given!r} is no {what}. {advice}Choose from: {', '.join(options)}")
