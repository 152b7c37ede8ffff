"""The files in docs/adding-a-problem.md make a problem, with no edit to the engine."""

import json
import re

from tests.support import ROOT, InFolder

MANUAL = (ROOT / "docs" / "adding-a-problem.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"(?ms)^`(\S+)`:\n\n```\w*\n(.*?)^```", MANUAL))
WRONG = "input()\na = list(map(int, input().split()))\nprint(max(a) - min(a + [0]))"

# As the manual of the first release had it. Problems written like this must keep working.
DEFINITION_IN_PYTHON = r"""
from stressdiff.kit.definition import Definition, Profile
from stressdiff.kit.rng import Rng
from stressdiff.kit.tokens import Tokens

Values = tuple[int, ...]


def read(tokens: Tokens) -> Values:
    count = tokens.integer("n", 1, 100)
    tokens.end_line()
    values = tuple(tokens.integer("a value", 0, 1000) for _ in range(count))
    tokens.end_line()
    return values


def write(values: Values) -> str:
    return f"{len(values)}\n{' '.join(map(str, values))}\n"


def uniform(rng: Rng) -> Values:
    return tuple(rng.between(0, 1000) for _ in range(rng.between(1, 100)))


PROBLEM = Definition(
    title="Spread",
    profiles={"uniform": Profile("every value uniform over its limits", uniform)},
    read=read,
    write=write,
)
"""


class NewProblem(InFolder):
    long = sweep = True

    def add(self, *names):
        for name in names:
            self.write(name, FILES[name])

    def assert_works(self):
        passed = self.call(["make", "stress", "PROBLEM=spread", "CASES=30"]).stdout
        self.assertIn("no difference", passed)
        solution = self.write("spread-mine.py", WRONG)
        done = self.call(["make", "stress", f"SOLUTION={solution}", "ARGS=--json --no-explain"])
        self.assertEqual(json.loads(done.stdout)["failure"]["input"], "1\n1\n")
        return passed

    def test_from_a_format_file_then_with_profiles_and_from_python_alone(self):
        self.copy_checkout()
        self.add("solver/spread.c", "brute/spread.c", "gen/spread/format.txt")
        self.assertEqual(self.call(["make", "build/solver/spread"]).returncode, 0)
        self.assert_works()

        self.add("gen/spread/profiles.py")
        self.assertIn("narrow 30", self.assert_works())

        for name in ("format.txt", "profiles.py"):
            (self.folder / "gen" / "spread" / name).unlink()
        self.write("gen/spread/__init__.py", DEFINITION_IN_PYTHON)
        self.assertIn("uniform 30", self.assert_works())
