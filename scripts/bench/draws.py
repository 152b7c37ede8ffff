"""The time and memory that shrinking takes as the number of recorded draws grows."""

from __future__ import annotations

import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from bench.measure import DRIVER, PROGRAMS, table

SIZES = (20_000, 200_000)
SUM = "input()\nprint(sum(value for value in map(int, input().split()){}))\n"


def report(folder: Path) -> list[str]:
    rows = [
        row for name in ("array_gen.py", "array_gen.c") for row in _rows(PROGRAMS / name, folder)
    ]
    return table(("generator", "draws", "the failure needs", "bytes left", "seconds", "MB"), rows)


def _rows(generator: Path, folder: Path) -> Iterator[tuple[object, ...]]:
    (folder / "right.py").write_text(SUM.format(""))
    for size in SIZES:
        words = ["--gen", str(generator), "--gen-args", str(size)]
        seed, values = _nearly_full(words, size, folder)
        rare = values[len(values) * 2 // 3]
        for needs, kept in (("a common value", "% 10"), ("one rare value", f"!= {rare}")):
            (folder / "wrong.py").write_text(SUM.format(f" if value {kept}"))
            run = ["run", "--solution=wrong.py", "--brute=right.py", *words, f"--seed={seed}"]
            if size == SIZES[0]:
                _shrink(run, folder)  # So that the builds are cached.
            yield (generator.suffix, f"{len(values):,}", needs, *_shrink(run, folder))


def _nearly_full(words: list[str], size: int, folder: Path) -> tuple[int, list[str]]:
    """The first seed that gives at least nine tenths of the size, and its values."""
    seed = 0
    values: list[str] = []
    while 10 * len(values) < 9 * size:
        seed += 1
        command = [*DRIVER, "gen", *words, f"--seed={seed}"]
        _, *values = subprocess.check_output(command, cwd=folder, text=True).split()
    return seed, values


def _shrink(words: list[str], folder: Path) -> tuple[int, str, int]:
    """The bytes left, the whole command's seconds, and the peak of its largest process."""
    command = [*DRIVER, *words, "--cases=1", "--no-saved", "--no-explain", "--json"]
    started = time.perf_counter()
    with (folder / "result.json").open("wb") as result:
        driver = subprocess.Popen(command, cwd=folder, stdout=result, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(driver.pid, 0)
    driver.returncode = os.waitstatus_to_exitcode(status)
    failure = json.loads((folder / "result.json").read_text())["failure"]
    return len(failure["input"]), f"{time.perf_counter() - started:.1f}", usage.ru_maxrss // 1024
