"""Over the catalogue: how soon each mistake is found, and how small it gets."""

from __future__ import annotations

import statistics
from pathlib import Path

from bench.measure import drive, table
from catalogue import MISTAKES
from stressdiff.problem import load_bundled

SEED = 1000


def row(problem: str, folder: Path) -> tuple[object, ...]:
    bundled = load_bundled(problem)
    assert bundled.definition and bundled.definition.moves
    drive(["run", problem, "--cases=1"], folder)  # This builds the reference.
    cases, seconds, excess = [], [], []
    for mistake in MISTAKES.values():
        if mistake.problem == problem and mistake.smallest is not None:
            flags = [f"--solution={mistake.write(folder)}", f"--seed={SEED}", "--no-explain"]
            result = drive(["run", problem, *flags, f"--out={mistake.name}"], folder)
            shrunk = bundled.parse(result["failure"]["input"])
            cases.append(result["cases"])
            seconds.append(result["wall"])
            excess.append(bundled.definition.moves.rank(shrunk)[0] - mistake.smallest)
    return (
        problem,
        len(cases),
        f"{statistics.median(cases):.0f}, {max(cases)}",
        f"{statistics.median(seconds):.2f}, {max(seconds):.1f}",
        sum(each <= 0 for each in excess),
        sum(each <= 2 for each in excess),
    )


def report(folder: Path) -> list[str]:
    header = (
        "problem",
        "mistakes",
        "first failing case: median, most",
        "seconds to the shrunk counterexample: median, most",
        "at the smallest size known",
        "within 2 of it",
    )
    problems = dict.fromkeys(mistake.problem for mistake in MISTAKES.values())
    return table(header, [row(problem, folder) for problem in problems])
