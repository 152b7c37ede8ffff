"""The command that shows a finding again, in the form that the user typed."""

from __future__ import annotations

import os
import shlex
from dataclasses import fields
from pathlib import Path

from stressdiff.findings import Finding
from stressdiff.problem import INSTALLED, OWN_PROBLEM, ROOT
from stressdiff.settings import Settings
from stressdiff.text import quote, short_path

_MAKE_VARIABLES = ("solution", "brute", "gen", "validator", "checker", "profile", "seed", "cases")
_ABOUT_THE_SEARCH = ("seed", "profile", "cases", "seconds", "jobs")


def replay_command(problem: str, finding: Finding, settings: Settings) -> str | None:
    flags = {
        field.name: value
        for field in fields(settings)
        if (value := getattr(settings, field.name)) != field.default
        and field.name not in _ABOUT_THE_SEARCH
    }
    seed, profile, file = finding.origin
    file = finding.input_file or file
    by_seed = seed is not None and finding.replayable
    if by_seed:
        flags = {"profile": profile, "seed": seed, **flags} if profile else {"seed": seed, **flags}
    if finding.watched:
        return _command("memcheck", problem, None, {**flags, "cases": 1})
    if by_seed:
        return _command("repro", problem, None, flags)
    return _command("shrink", problem, file, flags) if file else None


def _command(command: str, problem: str, file: Path | None, flags: dict[str, object]) -> str:
    named = [] if problem == OWN_PROBLEM else [problem]
    make_folder = os.environ.get("STRESSDIFF_MAKE_CALLED_FROM")
    if make_folder is None:
        program = (
            ["stressdiff"] if INSTALLED else ["python3", short_path(ROOT / "scripts" / "stress.py")]
        )
        words = [*program, command, *named, *([_text(file)] if file else []), *_flag_words(flags)]
        return " ".join(map(quote, words))
    variables = {"problem": named[0]} if named else {}
    variables.update({"input": _text(file)} if file else {})
    variables.update(
        {name: _text(flags.pop(name)) for name in list(flags) if name in _MAKE_VARIABLES}
    )
    if flags:
        variables["args"] = " ".join(map(shlex.quote, _flag_words(flags)))
    elsewhere = (
        [] if Path(make_folder or ".").resolve() == Path.cwd() else ["-C", quote(str(Path.cwd()))]
    )
    assignments = (f"{name.upper()}={quote(value)}" for name, value in variables.items())
    return " ".join(["make", *elsewhere, command, *assignments])


def _flag_words(flags: dict[str, object]) -> list[str]:
    words = []
    for name, value in flags.items():
        words += ["--" + name.replace("_", "-"), *([] if value is True else [_text(value)])]
    return words


def _text(value: object) -> str:
    if isinstance(value, Path):
        path = short_path(value)
        return f"./{path}" if path.startswith(("-", "~", " ")) else path
    if isinstance(value, tuple):
        return shlex.join(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
