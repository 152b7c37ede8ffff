"""Shrinking through draws reaches exact minima, within a budget of runs."""

import unittest

from bench.challenge import PROBLEMS, cube, source_of
from bench.replaying import Script, first_failure, shrink
from stressdiff.shrink.draws import shrink_draws
from stressdiff.shrink.shrinker import OutOfBudget, StillFails
from tests import shrink_examples as examples
from tests.shrink_examples import Example, rows

ARRAY = "print(n)\nprint(*[randint(1, 1000) for _ in range(n)])"


def shrunk(example, seed=0):
    def fails(text):
        assert example.is_valid(text), text
        return example.fails(text)

    return shrink(example.source, fails, first_failure(example.source, fails, seed))


def array(size, fails):
    return Example(f"n = {size}\n{ARRAY}", lambda text: fails(rows(text)[1]), examples.is_array)


class Minima(unittest.TestCase):
    sweep = True

    def check(self, example, minimum, runs):
        """`minimum` is the text with slashes for newlines, or a number of tokens if several tie."""
        for seed in range(2):
            with self.subTest(seed=seed):
                result = shrunk(example, seed)
                if isinstance(minimum, int):
                    self.assertEqual(len(result.text.split()), minimum)
                else:
                    self.assertEqual(" / ".join(result.text.splitlines()), minimum)
                self.assertLessEqual(result.runs, runs)
                self.assertEqual(result.note, "")

    def test_trees(self):
        self.check(examples.SHUFFLED_TREE, 11, 800)
        self.check(examples.PRUEFER_TREE, 11, 400)

    def test_graph_with_rejections(self):
        self.check(examples.GRAPH, "3 3 / 1 2 / 1 3 / 2 3", 200)

    def test_permutation(self):
        self.check(examples.PERMUTATION, "4 / 3 1 4 2", 100)

    def test_distinct_values(self):
        self.check(examples.SORTED_DISTINCT, "2 / 1000 1001", 300)

    def test_queries(self):
        self.check(examples.QUERIES, "3 2 / 0 0 0 / 1 2 0 / 2 1 3", 500)

    def test_cases_with_sizes_up_front(self):
        self.check(examples.CASES, "2 / 2 / 1 501 / 1 / 1", 300)

    def test_grid(self):
        self.check(examples.GRID, "2 2 / #. / .#", 150)

    def test_string(self):
        body = "print(''.join(choices('zyxcba', k=randint(1, 300))))"
        self.check(Example(body, lambda text: "x" in text.partition("z")[2], bool), "zx", 100)

    def test_floats(self):
        body = "for _ in range(randint(1, 50)): print(uniform(-1000, 1000))"
        example = Example(body, lambda text: min(map(float, text.split())) < -70.5, bool)
        self.check(example, "-70.6", 100)

    def test_a_size_that_falls_in_leaps(self):
        example = array("choice([3, 300])", lambda values: {77, 99} <= set(values))
        self.check(example, "3 / 1 77 99", 500)

    def test_a_loop_with_no_count(self):
        body = "while random() < 0.97: print(randint(0, 99))"
        self.check(Example(body, lambda text: "42" in text, lambda text: True), "42", 100)

    def test_a_sum(self):
        self.check(array("randint(1, 99)", lambda values: sum(values) > 1500), "2 / 502 999", 300)

    def test_a_huge_limit_is_not_a_list(self):
        body = "n = randint(1, 10**9); print(n, randint(1, n))"
        self.check(Example(body, lambda text: rows(text)[0][0] > 10**8, bool), "100000001 1", 400)

    def test_the_shrinking_challenge(self):
        for problem in PROBLEMS:
            with self.subTest(problem.name):
                start = first_failure(problem.source, problem.fails, 0)
                result = shrink(problem.source, problem.fails, start)
                self.assertTrue(problem.is_minimal(result.text), result.text)
                self.assertLessEqual(result.runs, 300)

    def test_the_largest_cube(self):
        for generator in cube.GENERATORS:
            for mistake in ("start swapped", "cell not cleared"):
                with self.subTest(generator=generator, mistake=mistake):
                    start = cube.largest_failure(source_of(generator), mistake, 0)
                    self.assertEqual(cube.cells_and_moves(start.text.decode()), 1400)
                    result = shrink(source_of(generator), cube.fails(mistake), start)
                    limit = 1.5 * cube.SMALLEST[mistake]
                    self.assertLessEqual(cube.cells_and_moves(result.text), limit)
                    self.assertLess(result.runs, 2000)


class Bounds(unittest.TestCase):
    def test_a_constant_size_is_named(self):
        note = shrunk(array("50", lambda values: 7 in values)).note
        self.assertIn("50 values at gen.py line 4", note)

    def test_a_lower_bound_is_named(self):
        note = shrunk(array("randint(40, 80)", lambda values: 7 in values)).note
        self.assertIn("below 40 at gen.py line 2", note)

    def test_a_size_that_the_failure_needs_is_not_blamed_on_the_generator(self):
        self.assertEqual(shrunk(array("randint(1, 80)", lambda values: len(values) > 40)).note, "")

    def test_a_tiny_result_needs_no_excuse(self):
        self.assertEqual(shrunk(array("5", lambda values: 7 in values)).note, "")


class Trouble(unittest.TestCase):
    def setUp(self):
        self.script = Script(examples.QUERIES.source)
        self.kept = []

    def still_fails(self, seconds):
        return StillFails(lambda texts: [True], self.kept.append, seconds)

    def test_a_generator_that_cannot_be_replayed(self):
        shrink_draws(self.still_fails(60), self.script.record(1), lambda plan: None)
        self.assertEqual(self.kept, [])

    def test_a_generator_that_ignores_its_plan(self):
        seeds = iter(range(10**6))
        start = self.script.record(1)
        shrink_draws(self.still_fails(60), start, lambda plan: self.script.record(next(seeds)))
        self.assertLess(len(self.kept[-1]), len(start.text))

    def test_the_budget_covers_replays(self):
        with self.assertRaises(OutOfBudget):
            shrink_draws(self.still_fails(-1), self.script.record(1), self.fail)
