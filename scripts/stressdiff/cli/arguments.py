"""The command line, from words to settings."""

from __future__ import annotations

import argparse
import math
import os
import shlex
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import NoReturn, TypeVar

from stressdiff import __version__
from stressdiff.model import CannotJudge
from stressdiff.problem import unknown
from stressdiff.settings import SEED, Settings

Number = TypeVar("Number", int, float)

COMMANDS = ("run", "repro", "shrink", "memcheck", "gen", "trace", "list")
LARGEST_SEED = 2**63 - 1
LONGEST_SEED_WORD = 40  # with the seed filled in, it must fit the servers' buffer
_TAKE_DASHED_VALUES = ("--flags", "--gen-args")

_COMMANDS_HELP = """\
Finds an input on which a solution fails, shrinks it, and explains it.

commands:
  run      [PROBLEM]        search for a failing case, shrink it, explain it, save it
  repro    [PROBLEM]        the same for the one case that --seed names
  shrink   [PROBLEM] FILE   the same for an input that you have (- for stdin)
  memcheck [PROBLEM]        run, with memory errors as failures (C and C++)
  gen      PROBLEM          print the input that --seed names
  trace    PROBLEM FILE     show the right play of an input, step by step
  list                      the problems and their profiles
"""
_EXAMPLES = """\
examples:
  stressdiff run rudolph --solution my.py
  stressdiff shrink rudolph judge-test.txt --solution Main.java
  stressdiff run --solution a.cpp --brute b.py --gen gen.py
  stressdiff repro cube --profile walls --seed 4102 --solution my.cpp
  stressdiff memcheck cube --solution my.cpp

exit status: 0 no difference found, 1 the solution failed, 2 nothing could be judged,
130 interrupted
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CannotJudge(f"{message} (see --help)")


def user_path(text: str) -> Path:
    """A Hangul name may be stored decomposed, as macOS does, and typed composed."""
    path = Path(os.path.expanduser(text)).absolute()
    forms = (Path(unicodedata.normalize(form, str(path))) for form in ("NFC", "NFD"))
    return next((each for each in (path, *forms) if os.path.exists(each)), path)


def _program(text: str) -> Path:
    path = user_path(text)
    if not os.path.isfile(path):
        problem = "is a folder, not a file" if os.path.isdir(path) else "does not exist"
        where = "" if os.path.isabs(text) else f" (as {path})"
        raise argparse.ArgumentTypeError(f"{text} {problem}{where}")
    if not os.access(path, os.R_OK):
        raise argparse.ArgumentTypeError(f"{text} cannot be read")
    return path


def _number(kind: Callable[[str], Number], least: float, most: float) -> Callable[[str], Number]:
    def parse(text: str) -> Number:
        try:
            value = kind(text)
        except ValueError:
            value = None
        if value is None or not least <= value <= most:
            what = "a whole number" if kind is int else "a number"
            bounds = f"from {least} to {most}" if most < math.inf else f"of {least} or more"
            raise argparse.ArgumentTypeError(f"{text!r} is not {what} {bounds}")
        return value

    return parse


def _words(text: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="stressdiff",
        usage="stressdiff COMMAND [PROBLEM] [FILE] [options]",
        description=_COMMANDS_HELP,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    seconds, megabytes = _number(float, 0.001, 10**6), _number(int, 16, 10**6)
    tolerance = _number(float, 0, math.inf)
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"stressdiff {__version__}")

    add = parser.add_argument_group("programs").add_argument
    add(
        "--solution",
        type=_program,
        metavar="FILE",
        help="the program under test (default: the bundled solver)",
    )
    add("--brute", type=_program, metavar="FILE", help="your own reference")
    add(
        "--gen",
        type=_program,
        metavar="FILE",
        help="your own generator; gets the seed as its first argument",
    )
    add("--validator", type=_program, metavar="FILE", help="reads an input; exits 0 if it is valid")
    add("--checker", type=_program, metavar="FILE", help="called as: checker input output answer")
    add("--kattis", action="store_true", help="validator and checker exit with 42 and 43")
    add(
        "--flags",
        type=_words,
        metavar="TEXT",
        help="more flags for the solution's compiler or interpreter",
    )
    add(
        "--gen-args",
        type=_words,
        metavar="TEXT",
        help="more arguments for the generator; {seed} puts the seed elsewhere than first",
    )
    add("--python", metavar="COMMAND", help="the interpreter for a Python solution, such as pypy")

    add = parser.add_argument_group("cases").add_argument
    add(
        "--seed",
        type=_number(int, 0, LARGEST_SEED),
        metavar="N",
        help="the first seed (default: a new one)",
    )
    add("--profile", metavar="NAME", help="one generator profile (default: all, in turn)")
    add("--cases", type=_number(int, 1, 10**15), metavar="N", help="stop after this many")
    add(
        "--seconds",
        type=seconds,
        metavar="S",
        help="stop after this long (default: 10, or none with --cases)",
    )
    add(
        "--jobs", type=_number(int, 1, 256), metavar="N", help="workers (default: the usable cores)"
    )
    add("--fresh", action="store_true", help="a new process for every case, no warm servers")

    add = parser.add_argument_group("limits").add_argument
    add("--time-limit", type=seconds, metavar="S", help="for the solution, per case (default: 5)")
    add("--memory-limit", type=megabytes, metavar="MB", help="likewise (default: 512)")
    add("--stack-limit", type=_number(int, 1, 4096), metavar="MB", help="likewise (default: 256)")
    add(
        "--helper-time-limit",
        type=seconds,
        metavar="S",
        help="for the other programs (default: 20)",
    )
    add(
        "--shrink-seconds",
        type=seconds,
        metavar="S",
        help="the most to spend on shrinking (default: 20)",
    )
    add(
        "--explain-seconds",
        type=seconds,
        metavar="S",
        help="the most to spend on finding suspects (default: 0.7)",
    )

    add = parser.add_argument_group("comparing (default: by token)").add_argument
    add("--exact", action="store_true", help="byte for byte")
    add(
        "--tolerance",
        type=tolerance,
        metavar="E",
        help="decimals may be off by E, absolute or relative",
    )
    add("--abs-tolerance", type=tolerance, metavar="E", help="only absolute")
    add("--rel-tolerance", type=tolerance, metavar="E", help="only relative")

    add = parser.add_argument_group("output").add_argument
    add(
        "--out",
        type=user_path,
        metavar="DIR",
        help="where findings go (default: cases/PROBLEM/found)",
    )
    add("--json", action="store_true", help="one JSON object a problem, and nothing else on stdout")
    add("--no-explain", action="store_true", help="stop at the shrunk counterexample")
    add(
        "--html",
        type=user_path,
        metavar="FILE",
        nargs="?",
        const="replay.html",
        help="trace: write a replay page (default: replay.html)",
    )
    return parser


def parse(argv: Sequence[str]) -> tuple[argparse.Namespace, Settings]:
    parser = make_parser()
    words = iter(argv)
    joined = [
        f"{word}={next(words, '')}" if word in _TAKE_DASHED_VALUES else word for word in words
    ]
    parsed, rest = parser.parse_known_intermixed_args(joined)
    if rest:
        flags = [flag for flag in parser._option_string_actions if flag.startswith("--")]
        raise unknown("option", rest[0].partition("=")[0], flags)
    for name in ("abs_tolerance", "rel_tolerance"):
        if getattr(parsed, name) is None:
            setattr(parsed, name, parsed.tolerance)
    given = {each.name: getattr(parsed, each.name) for each in fields(Settings)}
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    tolerant = settings.abs_tolerance is not None or settings.rel_tolerance is not None
    if bool(settings.checker) + settings.exact + tolerant > 1:
        parser.error("choose one of --checker, --exact and a tolerance")
    seeded = [word for word in settings.generator_words if SEED in word]
    if (
        len(seeded) > 1
        or len(seeded[0].encode(errors="replace")) > LONGEST_SEED_WORD
        or seeded[0].count(SEED) > 1
    ):
        parser.error(
            f"--gen-args takes {SEED} once, in a word of at most {LONGEST_SEED_WORD} bytes"
        )
    if settings.profile and settings.gen:
        parser.error(
            "--profile chooses among a bundled problem's generators, so it cannot go with --gen"
        )
    return parsed, settings
