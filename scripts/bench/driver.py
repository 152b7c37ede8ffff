"""What the driver itself spends as a run grows longer: CPU time for each case, and memory."""

from __future__ import annotations

import os
import subprocess
import time
from pathlib import Path

from bench.measure import DRIVER, PROGRAMS, drive, table
from stressdiff.problem import ROOT

FEW_CASES, MANY_CASES = 10_000, 100_000
POLL_S = 0.05
PROBLEMS = {
    "a bundled problem": ["cube", "--profile=tiny"],
    "a generator of your own": [
        f"--solution={ROOT / 'solver/cube.c'}",
        f"--brute={ROOT / 'brute/cube.c'}",
        f"--gen={PROGRAMS / 'tiny_gen.py'}",
    ],
}


def own_cost(words: list[str], folder: Path) -> tuple[float, float]:
    """Its CPU seconds without its children's, and its peak memory in MB."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*DRIVER, *words], cwd=folder, stdout=quiet, stderr=quiet) as driver:
        process, peak_kb = Path(f"/proc/{driver.pid}"), 0
        # Once it has ended, its times can be read until it is waited for, but its memory cannot.
        while found := (process / "status").read_text().partition("VmHWM:")[2]:
            peak_kb = int(found.split()[0])
            time.sleep(POLL_S)
        user_ticks, system_ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK"), peak_kb / 1024


def report(folder: Path) -> list[str]:
    rows = []
    for name, words in PROBLEMS.items():
        drive(["run", *words, "--cases=1"], folder)
        (few_s, few_mb), (many_s, many_mb) = (
            own_cost(["run", *words, f"--cases={cases}"], folder)
            for cases in (FEW_CASES, MANY_CASES)
        )
        each_us = (many_s - few_s) / (MANY_CASES - FEW_CASES) * 1e6
        rows.append((name, f"{each_us:.1f}", f"{few_mb:.1f}", f"{many_mb:.1f}"))
    sizes = (f"MB after {cases:,} cases" for cases in (FEW_CASES, MANY_CASES))
    return table(("inputs from", "µs of CPU a passing case", *sizes), rows)
