from tests.support import ROOT, SUM_WRONG, UNHURRIED, InFolder
from tests.tiny_cases import size_of

HEAVY = ROOT / "scripts/bench/inputs"
CHAIN = "3 1 2 1 1\n3 1\n1 1 1\n2 2 1\n"


class ShrinkCommand(InFolder):
    sweep = True

    def test_the_judges_large_test_becomes_tiny(self):
        for problem, mistake, smallest, slack in (
            ("rudolph", "pushed-santa-stunned", 10, 4),
            ("cube", "cell-not-cleared", 13, 2),
        ):
            words = (
                "shrink",
                problem,
                HEAVY / f"{problem}-heavy.in",
                "--solution",
                self.mistake(mistake),
            )
            failure = self.json(*words, "--no-explain", "--jobs=3", *UNHURRIED, status=1)["failure"]
            # Rudolph's ends in a local minimum with three santas, where two would do.
            self.assertLessEqual(size_of(problem, failure["input"]), smallest + slack)
            self.assertEqual(failure["seed"], None)
            self.assertIn("shrink", failure["replay"])

    def test_however_it_was_saved_programs_get_the_exact_layout(self):
        picky = self.write(
            "a.py", f"import sys\nassert sys.stdin.buffer.read() == {CHAIN.encode()!r}\nprint(0, 2)"
        )
        for name, data in {
            "crlf and bom": CHAIN.replace("\n", "\r\n").encode("utf-8-sig"),
            "old mac": CHAIN.replace("\n", "\r").encode(),
            "utf-16": CHAIN.encode("utf-16"),
            "utf-16 unmarked": CHAIN.encode("utf-16-be"),
            "no-break and zero-width": CHAIN.replace(" ", "\xa0\u200b").encode(),
            "no-break in latin-1": CHAIN.replace(" ", "\xa0").encode("latin-1"),
            "tabs and blank lines": (
                "\n" + CHAIN.replace(" ", "\t").replace("\n", " \n\n")
            ).encode(),
            "one line": CHAIN.replace("\n", " ").strip().encode(),
        }.items():
            with self.subTest(name):
                report = self.report(
                    "shrink", "rudolph", "-", "--solution", picky, stdin=data, status=0
                )
                self.assertIn("passes this input", report)

    def test_bad_input_gets_its_line_and_limit(self):
        for data, message in (
            (
                CHAIN.replace("2 2 1", "2 4 1").encode(),
                "line 4: santa 2's row is 4, but must be from 1 to 3",
            ),
            (CHAIN[:-4].encode(), "cut off"),
            (b"1 " * 9_000_000, "over the limit of 16 MB"),
            (b"\x00\x1b\xff" * 9, "must be an integer"),
        ):
            self.assertIn(message, self.refused("shrink", "rudolph", self.write("in.txt", data)))
        self.assertIn("No such file", self.refused("shrink", "rudolph", "absent.txt"))

    def test_an_input_of_any_problem_shrinks_as_text(self):
        text = self.write("big.txt", b"\xef\xbb\xbf6\r\n1 2 95 4 5 6 \r\n\r\n")
        failure = self.json("shrink", text, *self.own_problem(SUM_WRONG, gen=None), status=1)[
            "failure"
        ]
        self.assertEqual((failure["input"], failure["validity_checked"]), ("1\n90\n", False))
