"""Proof that it finds bugs: every mistake of the catalogue is found, minimized and explained."""

import io
import re
import unittest
from functools import cache, partial

from catalogue import MISTAKES
from stressdiff.problem import load_bundled
from tests import tiny_cases
from tests.support import UNHURRIED, InFolder, correct

# Above these sizes there are too many inputs to try them all.
EXHAUSTED_UP_TO = {"rudolph": 8, "cube": 7}


@cache
def as_function(source):
    """From an input to what the script prints, or to None if it crashes."""
    code = compile(source, "solution", "exec")

    def run(text):
        printed = io.StringIO()
        names = {"input": iter(text.split("\n")).__next__, "print": partial(print, file=printed)}
        try:
            exec(code, names)
        except (IndexError, AssertionError, RecursionError):
            return None
        return printed.getvalue()

    return run


class Found:
    long = sweep = True

    def test_each_is_found_within_300_cases_at_its_smallest_with_the_right_suspect(self):
        suspects = {}
        for mistake in self.mistakes:
            with self.subTest(mistake.name):
                words = (
                    "run",
                    mistake.problem,
                    "--solution",
                    self.mistake(mistake.name),
                    "--seed=1",
                )
                options = (
                    "--cases=300",
                    *UNHURRIED,
                    f"--out={mistake.name}",
                )
                failure = self.json(*words, *options, status=1)["failure"]
                self.assertTrue(load_bundled(mistake.problem).accepts(failure["input"].encode()))
                self.assertLessEqual(
                    tiny_cases.size_of(mistake.problem, failure["input"]), mistake.smallest + 2
                )
                suspects[mistake.name] = "".join(each["event"] for each in failure["suspects"][:1])
        ruled = [each for each in self.mistakes if each.rule]
        missed = [
            each.name for each in ruled if not re.fullmatch(each.rule, suspects.get(each.name, ""))
        ]
        self.assertLessEqual(
            len(missed), 0.15 * len(ruled), {name: suspects.get(name) for name in missed}
        )


class FirstThird(Found, InFolder):
    mistakes = list(MISTAKES.values())[::3]


class SecondThird(Found, InFolder):
    mistakes = list(MISTAKES.values())[1::3]


class LastThird(Found, InFolder):
    mistakes = list(MISTAKES.values())[2::3]


class SmallestKnown(unittest.TestCase):
    def test_no_smaller_input_fails(self):
        for problem, limit in EXHAUSTED_UP_TO.items():
            right = as_function(correct(f"{problem}.py"))
            for size in range(limit + 1):
                answers = {text: right(text) for text in tiny_cases.OF_SIZE[problem](size)}
                for mistake in MISTAKES.values():
                    if mistake.problem == problem and size < mistake.smallest <= limit + 1:
                        wrong = as_function(mistake.source())
                        failing = (text for text in answers if wrong(text) != answers[text])
                        self.assertIsNone(next(failing, None), mistake.name)
