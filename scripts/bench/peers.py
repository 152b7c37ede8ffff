"""Other stress testers, as far as they are on PATH."""

from __future__ import annotations

import json
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from bench.measure import PYTHON, Command, compiled, seconds_of


def offline_oj(folder: Path) -> dict[str, str]:
    """An environment in which oj has just looked for updates, and so stays off the network."""
    recent = {"time": int(time.time()), "version": "0.0.0"}
    cache = folder / "oj-cache" / "online-judge-tools"
    cache.mkdir(parents=True, exist_ok=True)
    packages = ("online-judge-tools", "online-judge-api-client")
    (cache / "pypi.json").write_text(json.dumps(dict.fromkeys(packages, recent)))
    return {"XDG_CACHE_HOME": str(cache.parent)}


def peer_rates(solution: Path, brute: Path, gen: Path, folder: Path) -> Iterator[tuple[str, float]]:
    """Cases a second, from two runs of different length, so that no peer pays for its start."""
    scripted = gen.suffix == ".py"
    cases = 250 if scripted else 1500
    solution_exe, brute_exe = compiled(solution, folder), compiled(brute, folder)
    if scripted:
        gen_exe = folder / "gen-script"
        gen_exe.write_text(f"#!{PYTHON}\n{gen.read_text()}")
        gen_exe.chmod(0o755)
    else:
        gen_exe = compiled(gen, folder)
    for source, name in ((solution, "solution"), (brute, "brute"), (gen, "gen")):
        shutil.copy(source, folder / f"{name}{source.suffix}")
    for header in (*solution.parent.glob("*.h"), *brute.parent.glob("*.h")):
        shutil.copy(header, folder)
    (folder / "bin").mkdir(exist_ok=True)
    if not (folder / "bin" / "python").exists():
        (folder / "bin" / "python").symlink_to(PYTHON)
    variables = {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}", **offline_oj(folder)}

    commands: dict[str, Command] = {
        "stressed": ["--no-progress", "-s", gen_exe, "-c", brute_exe, solution_exe, "-n"],
        "quicktest": ["cmp", "-t", "solution.c", "-c", "brute.c", "-g", f"gen{gen.suffix}", "--tc"],
        "oj": ["generate-input", "-j2", "-d", "oj", "-c", brute_exe, f"{gen_exe} 1"],
    }
    for name, words in commands.items():
        if not shutil.which(name):
            continue
        times = []
        for count in (10, 10 + cases):
            shutil.rmtree(folder / "oj", ignore_errors=True)
            times.append(seconds_of([name, *map(str, words), str(count)], folder, **variables))
            if name == "oj":  # Its own hack mode never ends on a right solution.
                check = ["oj", "test", "-j2", "-d", "oj", "-c", str(solution_exe)]
                times[-1] += seconds_of(check, folder, **variables)
        yield name, cases / (times[1] - times[0])
