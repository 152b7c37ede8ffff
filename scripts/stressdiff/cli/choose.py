"""Which problems a command is about, when the user has not said."""

from __future__ import annotations

import sys

from stressdiff.model import CannotJudge
from stressdiff.problem import bundled_names, guess_bundled, load_bundled
from stressdiff.settings import Settings
from stressdiff.text import printable


def choose_problems(command: str, name: str | None, settings: Settings) -> list[str | None]:
    """None stands for a problem made of the user's own files."""
    if name is not None:
        return [name]
    if settings.gen or (
        command == "shrink" and (settings.brute or settings.checker or settings.validator)
    ):
        return [None]
    if settings.solution:
        guessed = guess_bundled(settings.solution)
        return [guessed.name if guessed else _ask()]
    if command in ("run", "memcheck") and not (
        settings.brute or settings.checker or settings.validator
    ):
        return list(_having_profile(settings.profile))
    return [_ask()]


def _having_profile(profile: str | None) -> list[str]:
    names = bundled_names()
    return [name for name in names if profile in load_bundled(name).definition.profiles] or names


def _ask() -> str:
    names = bundled_names()
    if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        options = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
        print(printable(f"Which problem is it? {options}: "), end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if answer:
            return numbered.get(answer, answer)
    raise CannotJudge(
        f"which problem is it? Name one of {', '.join(names)} (PROBLEM= with "
        "make), or give --gen and --brute for a problem of your own"
    )
