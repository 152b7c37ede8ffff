"""How long a C++ user waits for a counterexample, against waiting for the compiler alone."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from bench.measure import DRIVER, seconds_of, table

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


def seconds_to_counterexample(folder: Path, *flags: str) -> float:
    """Of the whole command, with nothing saved from an earlier one."""
    shutil.rmtree(folder / "cases", ignore_errors=True)
    words = ["run", "--solution=sol.cpp", "--brute=brute.cpp", "--gen=gen.cpp", "--seed=1", *flags]
    variables = {**os.environ, "STRESSDIFF_CACHE": str(folder / "cache")}
    started = time.perf_counter()
    done = subprocess.run(
        [*DRIVER, *words, "--json"], cwd=folder, env=variables, capture_output=True
    )
    seconds = time.perf_counter() - started
    if json.loads(done.stdout)["status"] != "fail":
        raise RuntimeError(f"the benchmark's own run went wrong: {done.stdout!r}")
    return seconds


def plain_compile(folder: Path, *names: str) -> float:
    return sum(seconds_of(["g++", "-O2", name, "-o", "plain"], folder) for name in names)


def after_an_edit(folder: Path, *flags: str) -> tuple[float, float]:
    with (folder / "sol.cpp").open("a") as file:
        file.write(f"int edit_{time.time_ns()};\n")
    return seconds_to_counterexample(folder, *flags), plain_compile(folder, "sol.cpp")


def row(what: str, pairs: list[tuple[float, float]]) -> tuple[str, ...]:
    ours, plain = map(statistics.median, zip(*pairs))
    ratio = statistics.median(one / other for one, other in pairs)
    return what, f"{ours:.2f} s", f"{plain:.2f} s", f"{ratio:.2f}"


def report(folder: Path) -> list[str]:
    if not shutil.which("g++"):
        return ["g++ is not installed"]
    for name, body in SOURCES.items():
        (folder / name).write_text(f"{HEAD}{body}\n")
    first_runs = []
    for _ in range(FIRST_RUNS):
        shutil.rmtree(folder / "cache", ignore_errors=True)
        ours = seconds_to_counterexample(folder, "--no-explain")
        first_runs.append((ours, plain_compile(folder, *SOURCES)))
    rows = [
        row("the first run of three files, with an empty cache", first_runs),
        row("the first edit, which also precompiles", [after_an_edit(folder, "--no-explain")]),
        row("each later edit", [after_an_edit(folder, "--no-explain") for _ in range(EDITS)]),
        row("the same, with the explanation", [after_an_edit(folder) for _ in range(EDITS)]),
    ]
    return table(("to the shrunk counterexample", "stressdiff", "`g++ -O2` alone", "ratio"), rows)
