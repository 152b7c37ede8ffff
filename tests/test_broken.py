"""A broken solution gets the right verdict, a small input and a useful detail."""

import re

from tests.support import SUM_RIGHT, InFolder, correct, need_linux, need_sanitizers, need_tools

PYTHON = correct("cube.py")
TINY_FAILURE = "1 1 0 0 3\n0\n"


def after_two_moves(statement):
    return f"import sys, time\n{PYTHON}\nif k > 2:\n    {statement}\n"


class Verdicts(InFolder):
    def failure(self, statement, *flags):
        failure = self.fails(
            "cube", "--solution", self.write("a.py", after_two_moves(statement)), *flags
        )
        self.assertTrue(failure["input"].startswith(TINY_FAILURE), failure["input"])
        return failure

    def test_timeout(self):
        self.assertEqual(self.failure("time.sleep(20)", "--time-limit=0.3")["verdict"], "timeout")

    def test_output_limit(self):
        failure = self.failure("for _ in range(9999): print('x' * 9999)")
        self.assertEqual(failure["verdict"], "output-limit")
        self.assertLess(len(failure["actual"]), 100_000)

    def test_memory_limit(self):
        self.assertEqual(
            self.failure("x = b'x' * (100 << 20)", "--memory-limit=64")["verdict"], "memory-limit"
        )

    def test_a_crash_after_the_right_output_shows_the_traceback(self):
        failure = self.failure("print(1 // 0)")
        self.assertEqual((failure["verdict"], failure["actual"]), ("crash", failure["expected"]))
        self.assertRegex(
            failure["detail"], r'(?s)last\):\n  File "a.py", line \d+.*1 // 0.*ZeroDivisionError'
        )

    def test_shrinking_keeps_the_kind_of_crash(self):
        source = f"{PYTHON}\nassert k > 2\n1 // 0\n"
        failure = self.fails("cube", "--profile=long", "--solution", self.write("a.py", source))
        self.assertTrue(failure["input"].startswith(TINY_FAILURE))

    def test_a_slow_case_is_not_shrunk_into_one_that_only_takes_a_while(self):
        source = f"import time\n{PYTHON}\ntime.sleep(20 if k > 4 else 0.25 * (k > 3))\n"
        failure = self.fails(
            "cube",
            "--solution",
            self.write("a.py", source),
            "--time-limit=0.6",
            "--shrink-seconds=3",
        )
        self.assertGreater(int(failure["input"].split()[4]), 4)

    def test_raw_bytes_never_reach_the_terminal(self):
        source = (
            "import sys\nfor f in (sys.stdout, sys.stderr): "
            "f.buffer.write(b'\\x1b[2J\\xff\\x07\\xc2\\x9b\\r')"
        )
        done = self.stress("run", "cube", "--solution", self.write("a\x1b.py", source), status=1)
        self.assertIsNone(re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", done.stdout + done.stderr))
        self.assertIn(r"\x1b[2J\xff", done.stdout)

    def test_long_output_is_cut_on_screen_and_whole_on_disk(self):
        solution = self.write("a.py", "print(('7 ' * 500 + '\\n') * 300, end='')")
        done = self.stress("run", "cube", "--solution", solution, "--no-explain", status=1)
        self.assertLess(len(done.stdout), 4000)
        self.assertEqual(
            next(self.folder.rglob("actual.txt")).read_text(), ("7 " * 500 + "\n") * 300
        )

    def test_the_solutions_limits_spare_generator_and_reference(self):
        heavy = "import time\ntime.sleep(0.5)\nx = b'x' * (80 << 20)\n"
        flags = self.own_problem(brute=heavy + SUM_RIGHT, gen=heavy + "print(1)\nprint(1)")
        self.passes(*flags, "--time-limit=0.4", "--memory-limit=64", cases=1)


class Unsteady(InFolder):
    sweep = True

    def test_a_failure_that_comes_and_goes_has_a_rate(self):
        source = "import random\n" + after_two_moves("if random.random() < 0.5: print(9)")
        failure = self.fails(
            "cube", "--solution", self.write("a.py", source), "--shrink-seconds=0.5"
        )
        self.assertLess(0, failure["flaky"]["failed"])
        self.assertLess(failure["flaky"]["failed"], failure["flaky"]["tried"])
        self.assertIn("comes and goes", failure["hints"][0])

    def test_in_c_it_is_checked_for_uninitialised_reads(self):
        need_tools("valgrind")
        source = """
            #include <stdio.h>
            #include <unistd.h>
            #include <time.h>
            int main(void) {
                volatile int unset[4];
                if (unset[2] == 123456789) puts("");
                struct timespec now;
                clock_gettime(CLOCK_REALTIME, &now);
                printf("%ld", now.tv_nsec / 1000 % 2);
            }
        """
        flags = self.own_problem(solution=None, brute="print(0)", gen="print(1)")
        failure = self.fails(*flags, "--solution", self.write("a.c", source))
        self.assertRegex(failure["detail"], r"uninitialised.*a\.c:7")

    def test_so_is_an_answer_that_is_always_wrong_but_never_the_same(self):
        need_tools("valgrind")
        source = """
            #include <stdio.h>
            #include <unistd.h>
            int main(void) {
                volatile int unset[4];
                if (unset[2] == 123456789) puts("");
                printf("%d", getpid());
            }
        """
        flags = self.own_problem(solution=None, brute="print(0)", gen="print(1)")
        failure = self.json("run", *flags, self.write("a.c", source), status=1)["failure"]
        self.assertRegex(failure["detail"], r"uninitialised.*a\.c:6")

    def test_a_crash_in_c_gets_a_file_and_line(self):
        need_sanitizers()
        source = "int main(void) {\n    int *volatile nowhere = 0;\n    return *nowhere;\n}\n"
        failure = self.fails("cube", "--solution", self.write("내 풀이.c", source))
        self.assertRegex(failure["detail"], "(?s)SIGSEGV.*null pointer.*내 풀이.c:3")

    def test_a_program_that_fails_only_warm_is_not_blamed(self):
        need_linux()
        source = f"import sys\nassert 'ctypes' not in sys.modules\n{PYTHON}"
        notes = self.passes("cube", "--solution", self.write("a.py", source), cases=6)["notes"]
        self.assertIn("fresh process for every case", notes[0])

    def test_a_program_that_passes_only_warm_does_not_pass(self):
        source = f"import sys\nassert 'ctypes' in sys.modules\n{PYTHON}"
        self.assertEqual(
            self.fails("cube", "--solution", self.write("a.py", source), "--shrink-seconds=1")[
                "verdict"
            ],
            "crash",
        )

    def test_warm_cases_do_not_all_share_one_hash_seed(self):
        log = self.folder / "hashes"
        source = f"print(hash('a'), file=open({str(log)!r}, 'a'))\n{PYTHON}"
        self.passes("cube", "--solution", self.write("a.py", source), "--jobs=1", cases=400)
        hashes = log.read_text().split()
        self.assertGreater(sum(hashes.count(each) > 1 for each in set(hashes)), 2)

    def test_fresh_and_plain_posix_start_no_warm_server(self):
        solution = self.write("a.py", f"import sys\nassert 'ctypes' not in sys.modules\n{PYTHON}")
        self.assertEqual(
            self.passes("cube", "--solution", solution, "--fresh", cases=4)["notes"], []
        )
        self.assertEqual(
            self.passes("cube", "--solution", solution, cases=4, STRESSDIFF_POSIX="1")["notes"], []
        )
