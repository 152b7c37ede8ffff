"""Shrinking through a generator's draws, from the command line."""

import json

from tests.native_generators import TESTLIB, WITH_ENGINES, WITH_TESTLIB, array_in_c
from tests.support import SUM_RIGHT, SUM_WRONG, UNHURRIED, InFolder, need_linux, need_tools

READ = "n = int(input()); a = list(map(int, input().split()))\n"
IS_ARRAY = READ + "assert len(a) == n > 0\n"


def array_script(size, value):
    values = f"[{value} for _ in range(n)]"
    return f"import math\nfrom random import *\nn = {size}\nprint(n)\nprint(*{values})"


class Shrinking(InFolder):
    def shrunk(
        self, generator, name="gen.py", *words, solution=SUM_WRONG, brute=SUM_RIGHT, **names
    ):
        files = *self.own_problem(solution, brute, None), f"--gen={self.write(name, generator)}"
        return self.fails(*files, "--no-saved", *UNHURRIED, *words, **names)

    def check(self, failure, text, *, valid=True, hint=None):
        self.assertEqual((failure["input"], failure["validity_checked"]), (text, valid))
        if hint:
            self.assertIn(hint, json.dumps(failure["hints"]))


class UnlikelyValues(Shrinking):
    sweep = True

    def test_a_real_draw_is_never_exactly_zero(self):
        generator = array_script("randint(1, 8)", "math.ceil(random() * 100)")
        solution = READ + "print(max([1] + [x for x in a if x != 77]))"
        self.check(
            self.shrunk(generator, solution=solution, brute=READ + "print(max(a))"), "1\n77\n"
        )

    def test_values_from_a_huge_range_stay_distinct(self):
        # Wrong when n is 4, and also for equal values, which the generator never gives.
        solution = READ + "print(max([x for x in a[:3] if x < max(a)], default=0))"
        brute = READ + "print(sorted(a)[-2])"
        for high in ("10**18", "10**9"):
            generator = array_script("randint(2, 4)", f"randint(1, {high})")
            size, *values = self.shrunk(generator, solution=solution, brute=brute)["input"].split()
            self.assertEqual(size, "4")
            self.assertGreaterEqual(len(set(values)), 4 if high == "10**18" else 3)

    def restoring(self, first, second):
        generator = f"""
            from random import *
            n, state = randint(4, 9), getstate()
            a, b = list(range(1, n + 1)), list(range(10, 10 * n + 1, 10))
            {first}; setstate(state); {second}
            print(n); print(*a); print(*b)
        """
        solution = READ + "print(int(input().split()[0]) // 10 + (n > 7))"
        return self.shrunk(generator, solution=solution, brute=READ + "print(a[0])")

    def test_a_restored_state_gives_the_same_draws_again(self):
        failure = self.restoring("shuffle(a)", "shuffle(b)")
        self.check(failure, "8\n1 2 3 4 5 6 7 8\n10 20 30 40 50 60 70 80\n")

    def test_other_calls_from_a_restored_state_are_owned_up_to(self):
        failure = self.restoring("a[0] = int(random() * 9)", "b[0] = int(uniform(0, 90))")
        self.check(failure, failure["input"], valid=False, hint="earlier random state")


class RecordingC(Shrinking):
    def test_rand_with_a_remainder(self):
        self.check(self.shrunk(array_in_c(), "gen.c"), "1\n90 \n")

    def test_the_clock_follows_from_the_seed(self):
        need_linux()
        name = self.write("gen.c", array_in_c(seed="time(NULL)"))
        inputs = [self.stress("gen", "--gen", name, "--seed", n, status=0).stdout for n in "1231"]
        self.assertEqual((len(set(inputs)), inputs[0]), (3, inputs[3]))

    def test_a_recording_that_prints_something_else_is_not_used(self):
        generator = "#ifndef __OPTIMIZE__\n#define atoi(word) 99\n#endif\n"
        generator = array_in_c("9").replace("int main", generator + "int main")
        self.check(self.shrunk(generator, "gen.c"), "1\n90 \n", valid=False, hint="another input")


class RecordingSweep(Shrinking):
    sweep = True

    def with_each_compiler(self):
        need_tools("g++", "clang++", "clang")
        return [{"CC": "cc", "CXX": "g++"}, {"CC": "clang", "CXX": "clang++"}]

    def test_a_passing_run_does_not_build_the_recording(self):
        need_tools("g++")
        # The solution compiles slowly, so that a core is free once the generator is built.
        script = '#!/bin/sh\necho "$@" >> "$LOG"\nexec g++ "$@"\n'
        compiler, log = self.folder / self.write("logging-cxx", script), self.folder / "log"
        compiler.chmod(0o755)
        slow = self.folder / self.write("slow-cc", '#!/bin/sh\nsleep 2\nexec cc "$@"\n')
        slow.chmod(0o755)
        echo = self.write("one.c", '#include <stdio.h>\nint main(void) { puts("1"); }')
        files = [f"--solution={echo}", f"--gen={self.write('gen.cpp', array_in_c())}"]
        variables = {"CC": str(slow), "CXX": str(compiler), "LOG": str(log)}
        self.passes(*files, *self.own_problem(None, "print(1)", None), cases=3, **variables)
        self.assertNotIn("-O0", log.read_text())
        self.fails(*files, *self.own_problem(None, "print(2)", None), **variables)
        self.assertIn("-O0", log.read_text())

    def test_testlib_wherever_it_lies(self):
        self.write("lib/testlib.h", TESTLIB)
        for compilers in self.with_each_compiler():
            failure = self.shrunk(WITH_TESTLIB, "src/gen.cpp", **compilers)
            self.check(failure, "1\n90 \n0 0 3\n1 \n")

    def test_standard_engines_and_their_copies(self):
        for compilers in self.with_each_compiler():
            failure = self.shrunk(WITH_ENGINES, "gen.cpp", **compilers)
            self.check(failure, "1\n90 \n-90 \n0 0 1.0 0 7\n")

    def test_random_device_and_chrono_follow_from_the_seed(self):
        need_linux()
        need_tools("g++")
        seed = (
            "std::random_device{}() ^ std::chrono::steady_clock::now().time_since_epoch().count()"
        )
        generator = "#include <chrono>\n#include <random>\n" + array_in_c(seed=seed)
        self.check(self.shrunk(generator, "gen.cpp"), "1\n90 \n")

    def test_a_lower_bound_is_named_and_a_validator_goes_below_it(self):
        need_tools("nm", "addr2line")
        generator = array_in_c(size="40 + rand() % 9")
        hint = "never draws a smaller size at gen.c line 7"
        self.check(self.shrunk(generator, "gen.c"), f"40\n{'0 ' * 39}90 \n", hint=hint)
        validator = f"--validator={self.write('valid.py', IS_ARRAY)}"
        self.check(self.shrunk(generator, "gen.c", validator), "1\n90 \n")

    def test_a_global_may_have_the_name_of_a_clock_function(self):
        generator = array_in_c().replace(
            "#include <time.h>", "int clock; int now(void) { return 0; }"
        )
        self.check(self.shrunk(generator, "gen.c"), "1\n90 \n")

    def test_a_source_that_our_hooks_break_is_shrunk_as_text(self):
        generator = array_in_c("9") + "int stressdiff_depth(void) { return 0; }\n"
        self.check(self.shrunk(generator, "gen.c"), "1\n90 \n", valid=False, hint="not compile")

    def test_a_branch_with_no_small_cases_is_left_for_another(self):
        size = "randint(500, 600) if randrange(20) else randint(1, 600)"
        self.check(self.shrunk(array_script(size, "randint(0, 99)")), "1\n90\n")

    def test_a_tiny_input_that_fails_in_another_way_is_mentioned(self):
        generator = "from random import *\nn = randint(1, 10**5)\nprint(n)\nprint('7 ' * n)"
        solution = READ + "assert n > 1500\nprint(0)"
        failure = self.shrunk(generator, solution=solution)
        hint = "another way (crash), and may show the same mistake. With a slash for each new line"
        self.check(failure, f"1501\n{'7 ' * 1501}\n", hint=f"{hint}, it is: 1 / 7")

    def test_two_hundred_thousand_draws(self):
        self.check(self.shrunk(array_in_c(size="1 + (rand() % 400000)"), "gen.c"), "1\n90 \n")
        generator = array_script("randint(190000, 200000)", "randint(0, 99)")
        self.check(self.shrunk(generator), "1\n90\n", valid=False, hint="below 190000")
