"""Gives a meaning to each word that is not a flag: a problem, or one of its files."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stressdiff.build.languages import SUFFIXES
from stressdiff.cli.arguments import Arguments
from stressdiff.cli.flags import COMMANDS, existing_file, help_text, user_path
from stressdiff.model import CannotJudge
from stressdiff.problem import Problem, bundled_names, guess_bundled, load_bundled, unknown
from stressdiff.problem.definitions import FORMAT_FILE
from stressdiff.problem.folder import is_problem_folder, load_folder
from stressdiff.report.progress import say
from stressdiff.settings import Settings
from stressdiff.text import printable, short_path

# A file with such a name takes that role wherever it stands among the words.
_NAMED_ROLE = re.compile(r"(?i)(gen(?=erator|[^a-z]|$)|validator|checker|interactor)")


def take_input(words: Sequence[str], command: str) -> tuple[list[str], Path | None]:
    """The other words, and the input's file, which is None for stdin."""
    inputs = [word for word in words if not _is_source(word) and not os.path.isdir(user_path(word))]
    inputs = [word for word in inputs if Path(word).name != FORMAT_FILE] or list(words)
    if not inputs:
        raise CannotJudge(f"{command} needs the input's file, or - for stdin (INPUT= with make)")
    rest = list(words)
    del rest[len(words) - 1 - rest[::-1].index(inputs[-1])]
    return rest, None if inputs[-1] == "-" else user_path(inputs[-1])


def interpret(arguments: Arguments) -> tuple[list[Problem], Settings]:
    """The problems to test, and the settings with each file under the flag that it stands for."""
    command, settings = arguments.command, arguments.settings
    name, folder, programs = None, None, []
    for word in arguments.words:
        path = user_path(word)
        if _is_name(word, arguments):
            if name or folder:
                raise CannotJudge(f"{command} takes one problem, but got {word!r} too")
            name = word
        elif path.is_dir() and _holds_problem(path) and not (name or folder):
            folder = path
        elif path.is_dir() or path.suffix == ".in":
            settings = replace(
                settings, tests=(*settings.tests, path if path.is_dir() else _file(word))
            )
        elif path.suffix.lower() in (".txt", ".fmt"):
            if settings.format:
                raise CannotJudge(f"{word} would be a second format file")
            settings = replace(settings, format=_file(word))
        else:
            programs.append(_file(word))
    is_whole = bool(folder) or (name is not None and _names_bundled(name, settings))
    settings = _with_programs(settings, programs, command, is_whole)
    if name is not None:
        problems = [_named(name, settings, arguments)]
    else:
        problems = [_in_folder(folder, settings)] if folder else _unnamed(settings, arguments)
    return [problem.with_flags(settings) for problem in problems], settings


def _holds_problem(folder: Path) -> bool:
    """Any other folder is one of tests."""
    is_here = folder.samefile(".")
    return is_problem_folder(folder, SUFFIXES) or (is_here and not any(folder.glob("*.in")))


def _is_source(word: str) -> bool:
    return Path(word).suffix.lower() in SUFFIXES


def _file(word: str) -> Path:
    try:
        return existing_file(word)
    except argparse.ArgumentTypeError as error:
        raise CannotJudge(str(error)) from None


def _is_name(word: str, arguments: Arguments) -> bool:
    """An existing file is a name only if it has a bundled one, and the solution is another file."""
    path, is_bundled = user_path(word), word in bundled_names()
    if path.is_file():
        has_solution = arguments.settings.solution or any(map(_is_source, arguments.words))
        return is_bundled and bool(has_solution or arguments.command in ("gen", "trace"))
    if path.is_dir():
        holds_cases = is_problem_folder(path, SUFFIXES) or any(path.glob("*.in"))
        is_label = arguments.settings.solution and not is_problem_folder(path, SUFFIXES)
        if os.sep in word or word in (".", ".."):
            return False
        return (
            (is_bundled and arguments.has_command)
            or not holds_cases
            or bool(is_label and arguments.settings.gen)
        )
    return not (_is_source(word) or os.sep in word or path.suffix in (".in", ".txt"))


def _names_bundled(name: str, settings: Settings) -> bool:
    """With a reference or checker of the user's own, a name that is not bundled is a label."""
    return name in bundled_names() or not (settings.brute or settings.checker)


def _with_programs(settings: Settings, files: list[Path], command: str, is_whole: bool) -> Settings:
    """In the order solution, reference, generator. A whole problem takes them all as solutions."""
    roles = ["solution", "brute", "gen"]
    roles = {"test": roles[:1], "gen": ["gen", "brute"], "slowest": ["solution", "gen"]}.get(
        command, roles
    )
    unnamed = []
    for file in files:
        role = match[1].lower() if (match := _NAMED_ROLE.match(file.stem)) else ""
        if role == "gen" and (len(files) > 1 or settings.solution or command == "gen"):
            settings = replace(settings, gen=(*settings.gen, file))
        elif role not in ("", "gen") and len(files) > 1 and not getattr(settings, role):
            settings = replace(settings, **{role: file})  # type: ignore[arg-type]
        else:
            unnamed.append(file)
    free = [role for role in roles if not getattr(settings, role)]
    if command != "gen" and (is_whole or command == "test" or not set(free) - {"solution"}):
        return replace(settings, solution=(*settings.solution, *unnamed))
    if len(unnamed) > len(free):
        raise CannotJudge(
            f"{short_path(unnamed[-1])} has no role: the files are taken as {', '.join(free)}, in "
            "that order. Give each further solution with --solution"
        )
    given = {role: file if role == "brute" else (file,) for role, file in zip(free, unnamed)}
    return replace(settings, **given)  # type: ignore[arg-type]


def _named(name: str, settings: Settings, arguments: Arguments) -> Problem:
    if not _names_bundled(name, settings):
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise CannotJudge(f"{name!r} cannot name a problem: use letters, digits and hyphens")
        return Problem(name, word=name)
    if not (arguments.has_command or guess_bundled(Path(name))):
        raise unknown("command, problem or file", name, [*COMMANDS, *bundled_names()])
    return load_bundled(name)


def _in_folder(folder: Path, settings: Settings) -> Problem:
    flags = {"sol": "solution", **{name: name for name in _FOLDER_FLAGS}}
    problem = load_folder(
        folder, SUFFIXES, [each for each in flags if getattr(settings, flags[each])]
    )
    judges_itself = problem.reference or problem.checker or problem.generators or problem.definition
    if not judges_itself and (bundled := guess_bundled(folder.resolve())):
        taken = {"solutions": problem.solutions, "tests": problem.tests}
        return replace(bundled, found_by_name=problem.found_by_name, **taken)  # type: ignore[arg-type]
    return problem


_FOLDER_FLAGS = ("brute", "gen", "validator", "checker", "interactor", "format", "tests")


def _unnamed(settings: Settings, arguments: Arguments) -> list[Problem]:
    command, solutions = arguments.command, (*settings.solution, *settings.expect_fail)
    judges = settings.brute or settings.checker or settings.validator or settings.interactor
    if settings.gen or settings.format or (command == "shrink" and judges):
        return [Problem()]
    if command == "test" and settings.tests:
        return [Problem()]
    if guessed := next(filter(None, map(guess_bundled, solutions)), None):
        return [guessed]
    if settings.tests:
        return [Problem()]
    names_nothing = not (solutions or judges)
    if names_nothing and arguments.has_command and command in ("run", "memcheck"):
        problems = list(map(load_bundled, bundled_names()))
        having = [
            each
            for each in problems
            if each.definition and settings.profile in each.definition.profiles
        ]
        return having or problems
    if command == "test" or is_problem_folder(Path.cwd(), SUFFIXES):
        problem = _in_folder(Path.cwd(), settings)
        if (
            problem.generators
            or problem.definition
            or problem.tests
            or names_nothing
            or command in ("test", "shrink")
        ):
            return [problem]
    if names_nothing and not arguments.has_command:
        say(help_text(None))
        raise CannotJudge(
            "a command is needed, or a solution, or a folder with sol* and brute* in it"
        )
    return [load_bundled(_ask(command))]


def _ask(command: str) -> str:
    names = bundled_names()
    if sys.stdin.isatty() and sys.stderr.isatty():
        options = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
        print(printable(f"Which problem is it? {options}: "), end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if answer:
            return numbered.get(answer, answer)
    own = {"shrink": "--brute", "gen": "--gen or --format"}.get(
        command,
        "a reference, and a generator, a format file or the samples "
        "(--brute with --gen, --format or --tests)",
    )
    raise CannotJudge(
        f"which problem is it? Name one of {', '.join(names)} (PROBLEM= with make), or for a "
        f"problem of your own give {own}"
    )
