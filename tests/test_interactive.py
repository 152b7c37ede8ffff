"""Guess a number: `? x` is answered with <, = or >, and `! x` ends the game."""

from tests.support import InFolder, need_linux, need_tools

INTERACTOR = """
import sys
secret = int(open(sys.argv[1]).read())
for _ in range(QUERIES):
    kind, guess = input().split()
    if kind == "!":
        if int(guess) != secret:
            print("that is not it", file=MESSAGES, flush=True)
            sys.exit(WRONG)
        sys.exit(RIGHT)
    print("<=>"[(secret >= int(guess)) + (secret > int(guess))], flush=True)
sys.exit(WRONG)
"""
SEARCH = """
low, high = 1, 100
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    low, high = (middle + 1, high) if input() == ">" else (low, middle)
print("!", low, flush=True)
"""
QUICK = ("--shrink-seconds=0.01", "--no-saved")


def interactor(queries=20, *, kattis=False):
    messages = "open(sys.argv[3] + 'judgemessage.txt', 'w')" if kattis else "sys.stderr"
    values = {"QUERIES": queries, "MESSAGES": messages, "WRONG": 43 if kattis else 1}
    source = INTERACTOR.replace("RIGHT", "42" if kattis else "0")
    for name, value in values.items():
        source = source.replace(name, str(value))
    return source


class Dialogue(InFolder):
    def flags(self, solution, judge=None, brute=None):
        gen = "import random\nprint(random.randint(1, 100))"
        judge = self.write("judge.py", judge or interactor())
        return (*self.own_problem(solution, brute, gen), "--interactor", judge)

    def verdict(self, solution, *flags, judge=None):
        failure = self.fails(*self.flags(solution, judge), *QUICK, *flags)
        self.assertIsNone(failure["flaky"])
        return failure["verdict"], failure["detail"]


class Interactive(Dialogue):
    def test_a_right_solution_passes_in_both_conventions(self):
        self.assertEqual(self.passes(*self.flags(SEARCH, brute=SEARCH), cases=3)["notes"], [])
        flags = (*self.flags(SEARCH, interactor(kattis=True)), "--kattis")
        self.assertTrue(self.passes(*flags, cases=3)["compared"])
        self.assertIn(
            "that is not it",
            self.verdict("print('! 0')", "--kattis", judge=interactor(kattis=True))[1],
        )

    def test_a_failure_shrinks_and_has_its_transcript(self):
        flags = self.flags(SEARCH.replace("1, 100", "1, 3"))
        failure = self.fails(*flags)
        self.assertEqual(failure["input"], "4\n")
        self.assertEqual(
            [(each["from"], each["text"]) for each in failure["transcript"]],
            [("solution", "? 2\n"), ("interactor", ">\n"), ("solution", "! 3\n")],
        )

    def test_when_both_wait_it_says_so_soon_and_mentions_flushing(self):
        need_linux()
        source = "import sys\nprint('? 5')\nsys.stdin.readline()"
        verdict, detail = self.verdict(source, "--time-limit=1000")
        self.assertEqual(verdict, "timeout")
        self.assertIn("flush", detail)


class Races(Dialogue):
    sweep = True

    def test_a_wrong_answer_comes_before_the_crash_that_follows_it(self):
        slow = "import time\ntime.sleep(0.1)\n"
        for judge, pause in ((slow + interactor(), ""), (interactor(), slow)):
            source = f"print('! 0', flush=True)\n{pause}1 / 0"
            self.assertEqual(self.verdict(source, judge=judge)[0], "wrong-answer")

    def test_a_crash_is_a_crash_before_the_answer_and_after_a_right_one(self):
        for source in ("print('? 1', flush=True)\n1 / 0", SEARCH + "1 / 0"):
            verdict, detail = self.verdict(source)
            self.assertEqual(verdict, "crash")
            self.assertIn("ZeroDivisionError", detail)

    def test_an_interactor_that_ends_first_has_the_last_word(self):
        source = "for _ in range(999):\n    print('? 1', flush=True)\n    input()"
        self.assertEqual(self.verdict(source)[0], "wrong-answer")
        self.assertEqual(self.verdict("pass")[0], "wrong-answer")

    def test_a_solution_that_never_reads_blocks_nothing(self):
        judge = "print('x' * 999999, flush=True)\nassert input() == 'done'"
        self.passes(*self.flags("print('done')", judge), cases=3)
        self.assertEqual(self.verdict("print('? 1\\n' * 99999)")[0], "wrong-answer")

    def test_an_endless_dialogue_and_a_silent_loop_time_out(self):
        talks = "for _ in range(10**7):\n    print('? 1', flush=True)\n    input()"
        for source in (talks, "import time\ntime.sleep(20)"):
            self.assertEqual(
                self.verdict(source, "--time-limit=0.3", judge=interactor(10**7))[0], "timeout"
            )

    def test_a_slow_or_broken_interactor_is_not_held_against_the_solution(self):
        need_linux()
        self.passes(
            *self.flags(SEARCH, "import time\ntime.sleep(1.5)\n" + interactor()),
            "--time-limit=0.7",
            cases=1,
        )
        for judge in ("1 / 0", "exit(3)", "import time\ntime.sleep(20)"):
            message = self.refused("run", *self.flags(SEARCH, judge), "--helper-time-limit=0.5")
            self.assertIn("interactor judge.py", message)
        self.assertIn(
            "brute.py is rejected", self.refused("run", *self.flags(SEARCH, brute="print('! 0')"))
        )
        self.assertIn(
            "accepts nonsense", self.passes(*self.flags("print(1)", "input()"), cases=1)["notes"][0]
        )

    def test_a_checker_reads_what_the_interactor_wrote(self):
        judge = "import sys\nopen(sys.argv[2], 'w').write(input() + '!')"
        checker = self.write("c.py", "import sys\nsys.exit(open(sys.argv[2]).read() != 'a!')")
        self.passes(*self.flags("print('a')", judge), "--checker", checker, cases=1)
        self.assertEqual(
            self.verdict("print('b')", "--checker", checker, judge=judge)[0], "wrong-answer"
        )

    def test_waiting_is_seen_in_java_and_javascript(self):
        need_linux()
        need_tools("javac", "node")
        java = (
            "class A { public static void main(String[] w) throws Exception { System.in.read(); } }"
        )
        node = "require('readline').createInterface({input: process.stdin}).on('line', () => {});"
        for name, source in (("a.java", java), ("a.js", node)):
            flags = (*self.flags(None), "--solution", self.write(name, source), *QUICK)
            self.assertIn("flush", self.fails(*flags, "--time-limit=1000")["detail"])
