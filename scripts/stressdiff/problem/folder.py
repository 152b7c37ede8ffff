"""Finds a problem's files in a folder, by their names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from stressdiff.model import CannotJudge
from stressdiff.problem import UNNAMED, Problem
from stressdiff.problem.definitions import FORMAT_FILE, has_definition, load_definition
from stressdiff.text import short_path

ANSWER_SUFFIXES = (".out", ".ans")
_TEST_FOLDERS = ("", "samples", "test", "tests")


def programs_named(folder: Path, prefix: str, suffixes: Iterable[str]) -> tuple[Path, ...]:
    """Source files come first, since an executable beside one is likely its compiled form."""
    named = [
        path
        for path in sorted(folder.iterdir())
        if path.name.lower().startswith(prefix) and path.is_file()
    ]
    sources = [path for path in named if path.suffix.lower() in suffixes]
    executables = (
        path for path in named if os.access(path, os.X_OK) and path.suffix in ("", ".sh")
    )
    return tuple(sources or executables)


def is_problem_folder(folder: Path, suffixes: Iterable[str]) -> bool:
    has_programs = any(programs_named(folder, each, suffixes) for each in ("sol", "brute"))
    return has_programs or has_definition(folder)


def load_folder(folder: Path, suffixes: Iterable[str], overridden: Iterable[str]) -> Problem:
    """`overridden` holds the prefixes whose files a flag replaces, which are not looked for."""
    found = {
        prefix: () if prefix in overridden else programs_named(folder, prefix, suffixes)
        for prefix in ("sol", "brute", "gen", "validator", "checker", "interactor")
    }

    def single(prefix: str) -> Path | None:
        if len(found[prefix]) > 1:
            names = " and ".join(map(short_path, found[prefix]))
            raise CannotJudge(f"{names} could each be the {prefix}: choose one with --{prefix}")
        return found[prefix][0] if found[prefix] else None

    definition = None if "format" in overridden else load_definition(folder)
    tests = tuple(folder / name for name in _TEST_FOLDERS if any((folder / name).glob("*.in")))
    tests = () if "tests" in overridden else tests
    format_file = [folder / FORMAT_FILE] if definition and (folder / FORMAT_FILE).exists() else []
    return Problem(
        re.sub(r"[^\w.-]+", "-", folder.resolve().name).strip(".-") or UNNAMED,
        word=os.path.join(short_path(folder), ""),
        definition=definition,
        definition_path=folder if definition else None,
        solutions=found["sol"],
        reference=single("brute"),
        traced_reference=single("brute"),
        generators=found["gen"],
        validator=single("validator"),
        checker=single("checker"),
        interactor=single("interactor"),
        tests=tests,
        found_by_name=(*(path for paths in found.values() for path in paths), *format_file, *tests),
    )


def test_inputs(paths: Iterable[Path]) -> Iterator[Path]:
    """In the order that a person would count them: 2.in before 10.in."""
    for path in paths:
        files = [path] if path.is_file() else list(path.glob("*.in"))
        if not files:
            raise CannotJudge(f"{short_path(path)} holds no tests: they are files named NAME.in")
        yield from sorted(
            files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(20), file.name)
        )


def answer_file(input_file: Path) -> Path | None:
    beside = (input_file.with_suffix(suffix) for suffix in ANSWER_SUFFIXES)
    return next((path for path in beside if path.is_file() and path != input_file), None)
