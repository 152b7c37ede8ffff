"""Over the catalogue: how soon each mistake is found, how small it gets, and what is blamed."""

from __future__ import annotations

import re
import statistics
import subprocess
import time
from pathlib import Path

from bench.measure import DRIVER, drive, table
from catalogue import MISTAKES
from stressdiff.problem import load_bundled

SEEDS = (1000, 2000, 3000)


def seconds_to_counterexample(words: list[str], folder: Path) -> float:
    """The report's first line is printed with the shrunk case, before the explanation is made."""
    started = time.perf_counter()
    with subprocess.Popen(
        [*DRIVER, *words], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as driver:
        assert driver.stdout
        driver.stdout.readline()
        seconds = time.perf_counter() - started
        driver.stdout.read()
    return seconds


def report(folder: Path) -> list[str]:
    cases, excess, shown, whole, blame = [], [], [], [], []
    for mistake in MISTAKES.values():
        bundled = load_bundled(mistake.problem)
        assert bundled.definition and bundled.definition.moves
        if mistake.smallest is None:
            continue
        for seed in SEEDS:
            words = [
                "run",
                mistake.problem,
                f"--solution={mistake.write(folder)}",
                f"--seed={seed}",
            ]
            result = drive([*words, f"--out={mistake.name}-{seed}"], folder)
            shown.append(
                seconds_to_counterexample([*words, f"--out={mistake.name}-{seed}-again"], folder)
            )
            failure = result["failure"]
            cases.append(result["cases"])
            whole.append(result["wall"])
            excess.append(
                bundled.definition.moves.rank(bundled.parse(failure["input"]))[0] - mistake.smallest
            )
            if mistake.rule:
                first = [suspect["event"] for suspect in failure["suspects"][:1]]
                blame.append(
                    "none"
                    if not first
                    else "right"
                    if re.fullmatch(mistake.rule, first[0])
                    else "wrong"
                )

    def spread(values: list[float], digits: int = 2) -> str:
        return f"median {statistics.median(values):.{digits}f}, most {max(values):.{digits}f}"

    rows = (
        ("cases until the first failure", spread(cases, 0)),
        ("seconds from the command to the shrunk counterexample", spread(shown)),
        ("seconds to the end of the explanation", spread(whole)),
        ("at the smallest size known", f"{sum(each <= 0 for each in excess)} of {len(excess)}"),
        ("within 2 of it", f"{sum(each <= 2 for each in excess)} of {len(excess)}"),
        *(
            (
                f"first suspect: {kind}",
                f"{blame.count(kind)} of {len(blame)} ({blame.count(kind) / len(blame):.0%})",
            )
            for kind in ("right", "none", "wrong")
        ),
    )
    return table((f"{len(cases) // len(SEEDS)} mistakes, {len(SEEDS)} seeds each", "result"), rows)
