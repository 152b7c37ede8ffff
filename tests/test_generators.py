import hashlib
import sys
import unittest

from stressdiff.kit.tokens import InvalidInput, Tokens
from stressdiff.problem import bundled_names, load_bundled
from tests.support import ROOT, InFolder

# Users have saved these names. A change here breaks them: add a new profile instead.
PINNED = {
    "cube/tiny": "65c2cee3bfe1764b",
    "cube/dense": "bd39003b33d78fcb",
    "cube/sparse": "6891f5ac21ba7db4",
    "cube/walls": "f5b9468c4492a377",
    "cube/thin": "856c7edd05604924",
    "cube/long": "ce4ff29742314d45",
    "cube/uniform": "4d1efc022d09fe38",
    "cube/limits": "ed1ac3a752867a43",
    "rudolph/tiny": "93244f6e7624817b",
    "rudolph/dense": "e33747e4d8dc84fc",
    "rudolph/crowd": "8ddcaa4169388068",
    "rudolph/far": "d318fad98391c331",
    "rudolph/long": "cb206baae950cf32",
    "rudolph/uniform": "86f3eb615167ca44",
    "rudolph/limits": "f4ac29e7754affaf",
}
PINNED_SEEDS = (0, 1, 2, 3, 4102, 999_999_999, 2**63 - 1)


def texts(problem, profile, seeds):
    definition = load_bundled(problem).definition
    return [definition.write(definition.generate(profile, seed)) for seed in seeds]


def every_profile():
    return [
        (name, each) for name in bundled_names() for each in load_bundled(name).definition.profiles
    ]


class Profiles(unittest.TestCase):
    def test_every_input_is_valid_and_in_the_exact_layout(self):
        for problem, profile in every_profile():
            for text in texts(problem, profile, range(120)):
                self.assertTrue(
                    load_bundled(problem).accepts(text.encode()), (problem, profile, text)
                )

    def test_a_profile_and_a_seed_name_one_input_for_good(self):
        found = {
            f"{problem}/{profile}": hashlib.sha256(
                "".join(texts(problem, profile, PINNED_SEEDS)).encode()
            ).hexdigest()[:16]
            for problem, profile in every_profile()
        }
        self.assertEqual(found, PINNED)

    def test_a_seed_alone_names_one_profile_and_the_first_nine_take_all(self):
        for problem, expected in {
            "rudolph": "dense tiny crowd far limits dense uniform crowd long",
            "cube": "dense tiny walls sparse thin limits dense uniform long",
        }.items():
            definition = load_bundled(problem).definition
            self.assertEqual(
                [definition.profile_of(seed) for seed in range(9, 18)], expected.split()
            )
            self.assertEqual(set(definition.profiles), set(expected.split()))

    def test_limits_reaches_each_limit_and_its_neighbour(self):
        for problem, columns in {
            "rudolph": {0: (3, 50), 1: (1, 1000), 2: (1, 30), 3: (1, 50), 4: (1, 50)},
            "cube": {0: (1, 20), 1: (1, 20), 2: (0, 19), 3: (0, 19), 4: (1, 1000)},
        }.items():
            headers = [text.split()[:5] for text in texts(problem, "limits", range(200))]
            for column, (low, high) in columns.items():
                seen = {int(header[column]) for header in headers}
                self.assertLessEqual({low, low + 1, high - 1, high}, seen, (problem, column))


class Validators(unittest.TestCase):
    def test_another_layout_is_read_but_is_not_exact(self):
        for text in (
            "1 1 0 0 2\n0\n1\n1\n",
            "1 1 0 0 2\n0\n1 1 \n",
            "1 1 0 0 2\n0\n1 1",
            "1 1 0 0 02\n0\n1 1\n",
        ):
            tokens = Tokens(text)
            self.assertEqual(load_bundled("cube").definition.read(tokens).move, (1, 1))
            self.assertFalse(tokens.has_exact_layout(), text)

    def test_each_broken_limit_is_named_with_its_line(self):
        for problem, text, message in (
            ("rudolph", "51 1 1 1 1\n1 1\n1 2 2\n", "line 1: N is 51, but must be from 3 to 50"),
            ("rudolph", "3 1 1 4 1\n1 1\n1 2 2\n", "line 1: C is 4, but must be from 1 to 3"),
            (
                "rudolph",
                "3 1 1 1 1\n1 1\n1 1 1\n",
                "line 3: santa 1 starts on the same cell as Rudolph",
            ),
            ("rudolph", "3 1 2 1 1\n1 1\n1 2 2\n1 3 3\n", "line 4: santa 1 is listed twice"),
            ("rudolph", "3 1 2 1 1\n1 1\n1 2 2\n", "line 3: the input is cut off"),
            ("rudolph", "3 1 1 1 1\n1 1\n1 2 2\n7\n", "line 4: the input should have ended"),
            ("cube", "1 2 0 0 1\n5 0\n1\n", "line 2: the cube starts on cell (0, 0)"),
            ("cube", "1 2 0 0 1\n0 0\n5\n", "line 3: move 1 of 1 is 5"),
            ("cube", "1 2 0 0 1\n0 x\n1\n", "line 2: cell (0, 1) must be an integer"),
            ("cube", "9" * 5000, "line 1: N must be an integer"),
            ("cube", " \n", "the input is empty"),
        ):
            with self.subTest(message), self.assertRaises(InvalidInput) as caught:
                load_bundled(problem).parse(text)
            self.assertIn(message, str(caught.exception))


class Standalone(InFolder):
    def test_each_generator_runs_alone_and_agrees_with_the_driver(self):
        for problem in bundled_names():
            alone = self.call([sys.executable, ROOT / "gen" / problem, 7, "tiny"])
            driven = self.stress("gen", problem, "--seed=7", "--profile=tiny", status=0)
            self.assertEqual([alone.stdout, driven.stdout], texts(problem, "tiny", [7, 7]))
