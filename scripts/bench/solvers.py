"""The solvers' instruction counts, and how their cost grows with the job."""

from __future__ import annotations

import random
import re
import resource
import shutil
import subprocess
from pathlib import Path

from bench.measure import table
from stressdiff.problem import ROOT

INPUTS = Path(__file__).parent / "inputs"


def instructions_in_main(program: Path, text: str, folder: Path) -> int:
    callgrind = [
        "valgrind",
        "--tool=callgrind",
        "--toggle-collect=main",
        "--callgrind-out-file=counts",
    ]
    subprocess.run(
        [*callgrind, program], input=text.encode(), cwd=folder, capture_output=True, check=True
    )
    return int(re.findall(r"(?m)^summary: (\d+)", (folder / "counts").read_text())[0])


def touched_kb(program: Path, text: str) -> int:
    """By page faults, since a child's peak memory is never less than its parent's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt
    subprocess.run([program], input=text.encode(), capture_output=True, check=True)
    return (
        (resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt - before)
        * resource.getpagesize()
        // 1024
    )


def tenfold_rudolph(rng: random.Random) -> str:
    side, turns, santas = 500, 10_000, 300
    cells = [
        f"{cell // side + 1} {cell % side + 1}"
        for cell in rng.sample(range(side * side), santas + 1)
    ]
    lines = [
        f"{side} {turns} {santas} 2 3",
        cells[0],
        *(f"{n} {cell}" for n, cell in enumerate(cells[1:], 1)),
    ]
    return "\n".join(lines) + "\n"


def tenfold_cube(rng: random.Random) -> str:
    side, count = 200, 10_000
    rows = (" ".join(rng.choices("0123456789", k=side)) for _ in range(side))
    grid, moves = "0" + "\n".join(rows)[1:], " ".join(rng.choices("1234", k=count))
    return f"{side} {side} 0 0 {count}\n{grid}\n{moves}\n"


def points_scored(program: Path, text: str) -> int:
    """Santas leave early, so turns times santas overstates the job. Each turn played scores."""
    scores = subprocess.run([program], input=text.encode(), capture_output=True, check=True).stdout
    return sum(map(int, scores.split()))


def numbers_read(_program: Path, text: str) -> int:
    return len(text.split())


def report(folder: Path) -> list[str]:
    if not shutil.which("valgrind"):
        return ["valgrind is not installed"]
    rows: list[tuple[str, ...]] = []
    problems = (("rudolph", tenfold_rudolph, points_scored), ("cube", tenfold_cube, numbers_read))
    for name, tenfold, size_of in problems:
        program = ROOT / "build" / "solver" / name
        jobs = {
            f"{name}-heavy.in": (INPUTS / f"{name}-heavy.in").read_text(),
            f"{name}, 10 times each size": tenfold(random.Random(0)),
        }
        for title, text in jobs.items():
            count, steps = instructions_in_main(program, text, folder), size_of(program, text)
            rows.append(
                (
                    title,
                    f"{steps:,}",
                    f"{count:,}",
                    f"{count / steps:.1f}",
                    f"{touched_kb(program, text):,}",
                )
            )
    return table(("input", "job", "instructions", "for each unit of job", "KB touched"), rows)
