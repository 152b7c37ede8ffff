"""How long a C++ user waits for a counterexample, against waiting for the compiler alone."""

from __future__ import annotations

import shutil
import statistics
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bench.measure import seconds_of, seconds_to_report, table

FIRST_RUNS, EDITS = 3, 5
HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n"
READ = "int n; cin >> n; vector<int> a(n); for (int &x : a) cin >> x;"
# The problem is to count the different values. The solution misses those from 90 up.
SOURCES = {
    "sol.cpp": f"""int main() {{ {READ}
        sort(a.begin(), a.end()); map<int, int> seen;
        for (int x : a) if (x < 90) seen[x]++;
        cout << seen.size() << "\\n"; }}""",
    "brute.cpp": f"""int main() {{ {READ}
        cout << set<int>(a.begin(), a.end()).size() << "\\n"; }}""",
    "gen.cpp": """int main(int, char **argv) {
        mt19937 rng(atoi(argv[1])); int n = rng() % 30 + 1; cout << n << "\\n";
        for (int i = 1; i <= n; i++) cout << rng() % 100 << " \\n"[i == n]; }""",
}


class Timing(NamedTuple):
    shown_s: float  # to the shrunk counterexample
    command_s: float
    compile_s: float


def timing(folder: Path, compiled_names: Iterable[str], *flags: str) -> Timing:
    """Of one command, with nothing saved from an earlier one, and of a plain compile after it."""
    shutil.rmtree(folder / "cases", ignore_errors=True)
    words = ["run", "--solution=sol.cpp", "--brute=brute.cpp", "--gen=gen.cpp", "--seed=1", *flags]
    seconds = seconds_to_report(words, folder, STRESSDIFF_CACHE=str(folder / "cache"))
    compiles = (seconds_of(["g++", "-O2", name, "-o", "plain"], folder) for name in compiled_names)
    return Timing(*seconds, sum(compiles))


def first_run(folder: Path) -> Timing:
    shutil.rmtree(folder / "cache", ignore_errors=True)
    return timing(folder, SOURCES, "--no-explain")


def after_an_edit(folder: Path, *flags: str) -> Timing:
    with (folder / "sol.cpp").open("a") as file:
        file.write(f"int edit_{time.time_ns()};\n")
    return timing(folder, ["sol.cpp"], *flags)


def row(what: str, timings: list[Timing]) -> tuple[str, ...]:
    shown_s, command_s, compile_s = map(statistics.median, zip(*timings))
    ratio = statistics.median(each.shown_s / each.compile_s for each in timings)
    return what, f"{shown_s:.2f} s", f"{compile_s:.2f} s", f"{ratio:.2f}", f"{command_s:.2f} s"


def report(folder: Path) -> list[str]:
    if not shutil.which("g++"):
        return ["g++ is not installed"]
    for name, body in SOURCES.items():
        (folder / name).write_text(f"{HEAD}{body}\n")
    rows = [
        row("the first, with an empty cache", [first_run(folder) for _ in range(FIRST_RUNS)]),
        row("the first edit, which also precompiles", [after_an_edit(folder, "--no-explain")]),
        row("each later edit", [after_an_edit(folder, "--no-explain") for _ in range(EDITS)]),
        row("the same, with the explanation", [after_an_edit(folder) for _ in range(EDITS)]),
    ]
    header = ("run", "to the shrunk counterexample", "`g++ -O2` alone", "ratio", "to its end")
    return table(header, rows)
