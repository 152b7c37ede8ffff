"""Shrinking text reaches small inputs, and with no validator never tries an invalid one."""

import random
import unittest

from bench.replaying import first_failure
from stressdiff.shrink.shrinker import StillFails
from stressdiff.shrink.text import shrink_text
from tests import shrink_examples as examples


def shrunk(start, fails, validated=False):
    kept = [start]
    still_fails = StillFails(lambda texts: [fails(texts[0])], kept.append, seconds=60)
    shrink_text(still_fails, start, validated)
    return kept[-1], still_fails.runs


def accepts(example, text):
    try:
        return example.is_valid(text)
    except (ValueError, IndexError, KeyError):
        return False


def has_two_large_cases(text):
    return sum(max(values) > 900 for values in examples.rows(text)[2::2]) > 1


class Families(unittest.TestCase):
    def check(self, example, tokens, unvalidated_tokens=None):
        def trusting(text):
            self.assertTrue(accepts(example, text.decode()), text)
            return example.fails(text.decode())

        def validating(text):
            return accepts(example, text.decode()) and example.fails(text.decode())

        for seed in range(3):
            start = first_failure(example.source, example.fails, seed).text
            with self.subTest(seed=seed):
                text, runs = shrunk(start, trusting)
                self.assertLessEqual(len(text.split()), unvalidated_tokens or tokens)
                self.assertLess(runs, 300)
                text, runs = shrunk(start, validating, validated=True)
                self.assertEqual(len(text.split()), tokens)
                self.assertLess(runs, 1000)

    def test_trees(self):
        self.check(examples.SHUFFLED_TREE, 11)
        self.check(examples.PRUEFER_TREE, 11)

    def test_graph(self):
        self.check(examples.GRAPH, 8)

    def test_permutation(self):
        self.check(examples.PERMUTATION, 5)

    def test_sorted_distinct_values(self):
        self.check(examples.SORTED_DISTINCT, 3)

    def test_queries(self):
        self.check(examples.QUERIES, 11, 18)

    def test_cases(self):
        self.check(examples.CASES._replace(fails=has_two_large_cases), 5)

    def test_grid(self):
        self.check(examples.GRID, 4, 6)


class Unvalidated(unittest.TestCase):
    def check(self, start, needle, minimum):
        self.assertEqual(shrunk(start, lambda text: needle in text)[0], minimum)

    def test_layout_is_kept(self):
        self.check(b"3\r\n50 77 60 \r\n", b"77", b"1\r\n77 \r\n")
        self.check(b"3\r\n50\t77\t60", b"77", b"1\r\n77")

    def test_equal_numbers_fall_together(self):
        self.check(b"3 3\n50 77 60\n", b"77", b"1 1\n77\n")

    def test_an_array_that_may_be_a_tree_is_left_whole(self):
        self.check(b"2\n1 2\n", b"1", b"2\n1 2\n")

    def test_a_parameter_stays_at_most_the_size(self):
        text, _ = shrunk(b"6 4\n10 20 30 40 50 60\n", lambda text: int(text.split()[1]) > 2)
        self.assertEqual(text, b"4 3\n1 2 3 4\n")

    def test_lines_that_count_themselves(self):
        self.check(b"2\n4 10 20 30 40\n5 15 77 35 45 55\n", b"77", b"1\n1 77\n")

    def test_brackets_stay_balanced(self):
        self.check(b"10\n()(()())()\n", b"((", b"4\n(())\n")

    def test_a_maze_keeps_its_start_and_goal(self):
        text, _ = shrunk(b"3 5\n.S..#\n..#..\n#..T.\n", lambda text: True)
        self.assertEqual((text.count(b"S"), text.count(b"T")), (1, 1))

    def test_commands_are_spelt_in_full(self):
        self.check(b"4\npush 5\npop\npush 77\npop\n", b"77", b"1\npush 77\n")

    def test_bytes_that_are_not_utf8(self):
        self.check(b"5\n\xff\xfe\x80\x00\xc3\n", b"\x80", b"1\n\x80\n")

    def test_an_unknown_format_is_left_alone(self):
        start = b"4\n" + b" ".join(b"%d" % value for value in range(16)) + b"\n"
        self.assertEqual(shrunk(start, lambda text: True), (start, 0))

    def test_a_huge_limit_is_not_a_list(self):
        start = b"1000000000 3\n5 900\n70000 800000\n30 40\n"
        _, runs = shrunk(start, lambda text: int(text.split()[0]) > 10**8)
        self.assertLess(runs, 1000)

    def test_a_megabyte(self):
        rng = random.Random(0)
        values = [b"%d" % rng.randrange(10**17, 10**18) for _ in range(60_000)]
        start = b"60000\n" + b" ".join(values) + b"\n"
        text, runs = shrunk(start, lambda text: values[12345] in text)
        self.assertEqual(text, b"1\n" + values[12345] + b"\n")
        self.assertLess(runs, 100)


class Validated(unittest.TestCase):
    sweep = True

    def test_an_unknown_format(self):
        start = b'{"name": "\xff", "sizes": [731, 12, 5009]}\n'
        self.assertEqual(shrunk(start, lambda text: b"[" in text, validated=True)[0], b"[\n")

    def test_noise_never_crashes_it(self):
        rng = random.Random(0)
        pieces = [b"0", b"1", b"2", b"3", b"-1", b"1.5", b"(", b"\xff", b"\r"] + [b" ", b"\n"] * 4
        for _ in range(100):
            start = b"".join(rng.choices(pieces, k=rng.randrange(25)))
            for validated in (False, True):
                text, _ = shrunk(start, lambda text: rng.random() < 0.2, validated)
                self.assertLessEqual(len(text.split()), len(start.split()))
