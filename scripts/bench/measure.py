"""What the benchmarks share."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from stressdiff.problem import ROOT

PROGRAMS = Path(__file__).parent / "programs"
# The system's own, since one from a version manager starts slower and would flatter us.
PYTHON = "/usr/bin/python3" if os.path.exists("/usr/bin/python3") else sys.executable
DRIVER = (PYTHON, str(ROOT / "scripts" / "stress.py"))

Command = Sequence["str | Path"]


def seconds_of(command: Command, folder: Path, **variables: str) -> float:
    started = time.perf_counter()
    subprocess.run(
        command, cwd=folder, env={**os.environ, **variables}, check=True, capture_output=True
    )
    return time.perf_counter() - started


def drive(words: Command, folder: Path) -> dict[str, Any]:
    """The driver's JSON, and the whole command's time as "wall"."""
    started = time.perf_counter()
    done = subprocess.run([*DRIVER, *words, "--json"], cwd=folder, capture_output=True)
    result: dict[str, Any] = json.loads(done.stdout)
    if result["status"] == "error" or result["notes"]:
        raise RuntimeError(f"the benchmark's own run went wrong: {result}")
    return {**result, "wall": time.perf_counter() - started}


def seconds_to_report(words: Command, folder: Path, **variables: str) -> tuple[float, float]:
    """Of a failing command: to its first line, which comes with the shrunk case, and to its end."""
    started = time.perf_counter()
    with subprocess.Popen(
        [*DRIVER, *words],
        cwd=folder,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as driver:
        assert driver.stdout
        report = driver.stdout.readline()
        shown_s = time.perf_counter() - started
        report += driver.stdout.read()
    if driver.returncode != 1:
        raise RuntimeError(f"the benchmark's own run went wrong: {report!r}")
    return shown_s, time.perf_counter() - started


def compiled(source: Path, folder: Path, *flags: str) -> Path:
    program = folder / f"{source.parent.name}-{source.name.replace('.', '-')}"
    compiler = "g++" if source.suffix == ".cpp" else "cc"
    subprocess.run([compiler, "-O2", *flags, source, "-o", program], check=True)
    return program


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    lines = (header, ["---"] * len(header), *rows)
    return [f"| {' | '.join(map(str, line))} |" for line in lines]
