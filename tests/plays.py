"""Builds the references with and without tracing, and tells the play of an input."""

import atexit
import functools
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from stressdiff.problem import load_bundled

ROOT = Path(__file__).resolve().parent.parent
WITH_STORIES = sorted(path.parent.name for path in ROOT.glob("gen/*/story.py"))


def saved(problem, name):
    return (ROOT / "cases" / problem / f"{name}.in").read_text()


def heavy(problem):
    return (ROOT / "scripts" / "bench" / "inputs" / f"{problem}-heavy.in").read_text()


@functools.cache
def reference(problem, *flags):
    folder = tempfile.mkdtemp(prefix="stressdiff-reference-")
    atexit.register(shutil.rmtree, folder)
    program = Path(folder, problem)
    compiler = shlex.split(os.environ.get("CC", "cc"))
    source = ROOT / "brute" / f"{problem}.c"
    subprocess.run([*compiler, "-Wall", "-Wextra", *flags, source, "-o", program], check=True)
    return program


def run(problem, text, *flags):
    program = reference(problem, *flags)
    return subprocess.run(
        [program], input=text, capture_output=True, text=True, check=True, timeout=60
    )


@functools.cache
def traced(problem, text):
    """The trace's lines as words, and the answer between them."""
    lines = run(problem, text, "-DTRACE").stdout.splitlines(keepends=True)
    trace = [line[1:].split() for line in lines if line.startswith("@")]
    return trace, "".join(line for line in lines if not line.startswith("@"))


def story_of(problem):
    return load_bundled(problem).story


def case_of(problem, text):
    return load_bundled(problem).parse(text)


@functools.cache
def play_of(problem, text):
    return story_of(problem).tell(case_of(problem, text), traced(problem, text)[0])
