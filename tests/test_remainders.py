"""Only `rng() % n` that is a whole operand is marked, so that marking never changes a value."""

import unittest

from stressdiff.build.recording import mark_remainders


class Remainders(unittest.TestCase):
    def test_marked(self):
        for before, call, divisor, after in (
            ("x = 1 + ", "rand()", "n", ";"),
            ("return ", "std::rand()", "(b - a + 1)", " + a;"),
            ("f(", "rng()", "rows[i].size()", ", 2)"),
            ("cout << ", "rng()", "1'000'000", " * 2;"),
            ("if (", "random()", "min(n, g[(i)])", " == 0)"),
        ):
            marked = f"{before}STRESSDIFF_REMAINDER({call}, {divisor}){after}"
            self.assertEqual(mark_remainders(f"{before}{call} % {divisor}{after}"), marked)

    def test_left_alone(self):
        for text in (
            "x = 1LL * rand() * rand() % n;",
            "x = (long long) rand() % n;",
            "x = a.size() % 2 + p->size() % 2 + Own::next() % 2;",
            "x = rand() % (int) n;",
            "x = rand() % n--;",
            "x = rand() % -n;",
        ):
            self.assertEqual(mark_remainders(text), text)
