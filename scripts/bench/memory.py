"""The driver's peak memory as a run grows longer."""

from __future__ import annotations

import subprocess
from pathlib import Path

from bench.measure import DRIVER, table


def peak_mb(cases: int, folder: Path) -> float:
    command = [*DRIVER, "run", "cube", "--profile=tiny", f"--cases={cases}"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as driver:
        peak_kb = 0
        while True:
            status = Path(f"/proc/{driver.pid}/status").read_text()
            peak_kb = int(status.partition("VmHWM:")[2].partition("kB")[0] or peak_kb)
            try:
                driver.wait(0.05)
                return peak_kb / 1024
            except subprocess.TimeoutExpired:
                continue


def report(folder: Path) -> list[str]:
    rows = [(f"{cases:,}", f"{peak_mb(cases, folder):.1f}") for cases in (10**4, 10**5, 10**6)]
    return table(("cases", "the driver's peak, MB"), rows)
