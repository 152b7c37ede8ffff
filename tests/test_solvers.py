"""The solvers and the references as plain programs: answers, sizes, layouts and bad input."""

import functools
import os
import random
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from tests.support import need

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT.parent / "shared" / "samples"
PROBLEMS = ("cube", "rudolph")
FOLDERS = ("solver", "brute")
PLAIN = ("-O2",)
SANITIZED = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
TIMEOUT_SECONDS = 60

# A sanitizer exits with 1 by default, which would pass for a rejection. The leak check needs
# ptrace, which containers often deny.
ENVIRONMENT = {
    **os.environ,
    "ASAN_OPTIONS": "exitcode=99:detect_leaks=0",
    "UBSAN_OPTIONS": "exitcode=99",
}

# A small input and its answer.
EXAMPLES = {
    "cube": (b"1 5 0 0 6\n0 1 2 3 4\n1 1 1 1 1 2\n", b"0\n0\n1\n2\n1\n"),
    "rudolph": (b"10 1 2 3 2\n1 1\n2 10 10\n1 1 2\n", b"4 1\n"),
}

LAYOUTS = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "tabs": lambda text: text.replace(b" ", b"\t"),
    "no final newline": lambda text: text.rstrip(),
    "one line": lambda text: text.replace(b"\n", b" "),
    "a number a line": lambda text: text.replace(b" ", b"\n"),
    "every kind of space": lambda text: b"\n " + text.replace(b" ", b" \t\v\f\r\n") + b" \n\n",
    "longer than any buffer": lambda text: text.replace(b" ", b" " * 70_000, 3),
    "leading zeros": lambda text: b"0" * 70_000 + text,
}

# For each number of the example, the values just outside its range.
OUT_OF_RANGE = {
    "cube": [(0, 1001), (0, 1001), (-1, 1), (-1, 5), (0, 1_000_001)]
    + [(-1, 10)] * 5
    + [(0, 5)] * 6,
    "rudolph": [(2, 1001), (0, 100_001), (0, 1001)]
    + [(0, 11)] * 4
    + [(0, 3), (0, 11), (0, 11)] * 2,
}

# Inputs whose numbers are each in range but contradict one another, by the cause to be named.
CONTRADICTIONS = {
    "cube": {"start cell": b"2 2 0 1 1\n0 5\n0 0\n1\n"},
    "rudolph": {
        "overlaps Rudolph": b"5 1 1 1 1\n2 3\n1 2 3\n",
        "overlaps santa": b"5 1 2 1 1\n1 1\n1 2 3\n2 2 3\n",
        "duplicate": b"5 1 2 1 1\n1 1\n1 2 3\n1 3 3\n",
    },
}

# The last two are 2**32 + 1 and 2**64 + 1, which wrap round to a valid 1.
OVERSIZED = (b"9" * 30, b"-" + b"9" * 30, b"4294967297", b"18446744073709551617")
NOT_NUMBERS = (b"x", b"1x", b"1.0", b"-", b"/", b":", b"\0", b"1\0", b"\xff", b"\xb1")


def bad_inputs(problem):
    """Yields each bad input with the words that the solver's message must hold."""
    valid = EXAMPLES[problem][0]
    numbers = valid.split()

    def replaced(index, word):
        changed = list(numbers)
        changed[index] = word
        return b" ".join(changed) + b"\n"

    for index, values in enumerate(OUT_OF_RANGE[problem]):
        yield b" ".join(numbers[:index]), "ends before"
        for value in values:
            yield replaced(index, b"%d" % value), "out of range"
    for index in (0, -4):
        for word in OVERSIZED:
            yield replaced(index, word), "out of range"
        for word in NOT_NUMBERS:
            yield replaced(index, word), "not a number"
    for extra in (b"1\n", b"x", b"\0", b" " * 70_000 + b"1"):
        yield valid + extra, "trailing"
    for cause, text in CONTRADICTIONS[problem].items():
        yield text, cause


def as_input(lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines).encode()


@functools.cache
def random_cube(rows, columns, move_count):
    draw = random.Random(1)
    grid = [draw.choices(range(10), k=columns) for _ in range(rows)]
    grid[-1][-1] = 0
    moves = draw.choices(range(1, 5), k=move_count)
    return as_input([(rows, columns, rows - 1, columns - 1, move_count), *grid, moves])


def random_rudolph(side, turn_count, santa_count, rudolph_power, santa_power):
    draw = random.Random(1)
    indexes = draw.sample(range(side * side), santa_count + 1)
    rudolph, *cells = [(index // side + 1, index % side + 1) for index in indexes]
    ids = draw.sample(range(1, santa_count + 1), santa_count)
    santas = [(santa_id, *cell) for santa_id, cell in zip(ids, cells)]
    return as_input([(side, turn_count, santa_count, rudolph_power, santa_power), rudolph, *santas])


@functools.cache
def build_folder():
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    return Path(folder.name)


def compile_program(source, flags):
    program = build_folder() / f"{source.parent.name}-{source.stem}{flags[0]}"
    subprocess.run(["cc", *flags, source, "-o", program], check=True, timeout=TIMEOUT_SECONDS)
    return program


@functools.cache
def build(folder, problem, flags):
    return compile_program(ROOT / folder / f"{problem}.c", flags)


@functools.cache
def sanitizers_work():
    source = build_folder() / "empty.c"
    source.write_text("int main(void) { return 0; }\n")
    try:
        return run(compile_program(source, SANITIZED), b"").returncode == 0
    except subprocess.CalledProcessError:
        return False


def run(program, text):
    return subprocess.run(
        [program], input=text, capture_output=True, env=ENVIRONMENT, timeout=TIMEOUT_SECONDS
    )


@functools.cache
def run_reference(problem, text):
    return run(build("brute", problem, PLAIN), text)


def run_on_file(program, path):
    with path.open("rb") as file:
        return subprocess.run(
            [program], stdin=file, capture_output=True, env=ENVIRONMENT, timeout=TIMEOUT_SECONDS
        )


def run_byte_by_byte(program, text):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([program], bufsize=0, env=ENVIRONMENT, **pipes) as process:
        try:
            for byte in text:
                process.stdin.write(bytes([byte]))
                time.sleep(0.001)  # Lets the program read each byte on its own.
            stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
        finally:
            process.kill()
    return subprocess.CompletedProcess(program, process.returncode, stdout, stderr)


class PlainBuildTest(unittest.TestCase):
    flags = PLAIN

    def programs(self, problem):
        return [(folder, build(folder, problem, self.flags)) for folder in FOLDERS]

    def assert_prints(self, result, expected):
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        self.assertEqual(result.stdout, expected)

    def assert_solves_files(self, parent):
        for problem in PROBLEMS:
            paths = sorted((parent / problem).glob("*.in"))
            self.assertTrue(paths, f"no inputs in {parent / problem}")
            for path in paths:
                lines = path.with_suffix(".out").read_bytes().splitlines()
                expected = b"".join(line.rstrip() + b"\n" for line in lines)
                for folder, program in self.programs(problem):
                    with self.subTest(folder=folder, problem=problem, case=path.name):
                        self.assert_prints(run_on_file(program, path), expected)

    def assert_agree(self, problem, text):
        reference = run_reference(problem, text)
        with self.subTest(problem=problem, header=text.partition(b"\n")[0]):
            self.assertEqual((reference.returncode, reference.stderr), (0, b""))
            self.assert_prints(run(build("solver", problem, self.flags), text), reference.stdout)

    def test_regression_cases(self):
        self.assert_solves_files(ROOT / "cases")

    def test_published_samples(self):
        if not SAMPLES.is_dir():
            self.skipTest("the published samples are not distributed with the project")
        self.assert_solves_files(SAMPLES)

    def test_ten_times_the_contest_sizes(self):
        self.assert_agree("cube", random_cube(200, 200, 10_000))
        self.assert_agree("rudolph", random_rudolph(500, 10_000, 300, 20, 30))

    def test_each_limit_is_accepted(self):
        for sizes in ((1, 1, 1), (1, 1000, 99), (1000, 1, 99), (1000, 1000, 1_000_000)):
            self.assert_agree("cube", random_cube(*sizes))
        for sizes in (
            (3, 1, 8, 3, 3),
            (1000, 100_000, 1, 1, 1),
            (1000, 1000, 5, 1000, 1000),
            (512, 1000, 5, 512, 512),
            (32, 3, 1000, 1, 1),
        ):
            self.assert_agree("rudolph", random_rudolph(*sizes))

    def test_any_white_space_layout(self):
        for problem, (text, expected) in EXAMPLES.items():
            for folder, program in self.programs(problem):
                for name, layout in LAYOUTS.items():
                    with self.subTest(folder=folder, problem=problem, layout=name):
                        self.assert_prints(run(program, layout(text)), expected)

    def test_short_reads(self):
        for problem, (text, expected) in EXAMPLES.items():
            for folder, program in self.programs(problem):
                with self.subTest(folder=folder, problem=problem):
                    self.assert_prints(run_byte_by_byte(program, text), expected)

    def test_bad_input_is_rejected_in_one_line(self):
        for problem in PROBLEMS:
            for folder, program in self.programs(problem):
                for text, cause in bad_inputs(problem):
                    with self.subTest(folder=folder, problem=problem, text=text[:80]):
                        result = run(program, text)
                        self.assertEqual((result.returncode, result.stdout), (1, b""))
                        self.assertRegex(result.stderr, rb"\A[ -~]+\n\Z")
                        if folder == "solver":  # The references word their messages their own way.
                            self.assertIn(cause, result.stderr.decode())


class SanitizedBuildTest(PlainBuildTest):
    flags = SANITIZED

    def setUp(self):
        need(sanitizers_work(), "cc cannot build and run with ASan and UBSan")
