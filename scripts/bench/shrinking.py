"""How small the draw shrinker's results are, and how many runs they cost, beside Hypothesis."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from bench.challenge import PROBLEMS, Problem, cube, source_of
from bench.replaying import first_failure, shrink

SEEDS = 8
CUBE_SEEDS = 3


def report(_folder: Path) -> list[str]:
    return [*_challenge_table(), "", *_cube_table()]


def _challenge_table() -> list[str]:
    lines = [
        "| problem | minimal | mean evaluations | mean replays "
        "| Hypothesis: minimal | Hypothesis: mean evaluations |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for problem in PROBLEMS:
        source, fails = problem.source, problem.fails
        results = [shrink(source, fails, first_failure(source, fails, n)) for n in range(SEEDS)]
        minimal = sum(problem.is_minimal(result.text) for result in results)
        lines.append(
            f"| {problem.name} | {minimal}/{SEEDS} | {mean(each.runs for each in results):.0f} "
            f"| {mean(each.replays for each in results):.0f} | {_hypothesis_cells(problem)} |"
        )
    return lines


def _hypothesis_cells(problem: Problem) -> str:
    """Out of the seeds on which it finds a failure."""
    if find_spec("hypothesis") is None:
        return "not installed | -"
    from bench.challenge import with_hypothesis

    results = [each for seed in range(SEEDS) if (each := with_hypothesis.shrink(problem, seed))]
    if not results:
        return "no failure found | -"
    minimal = sum(problem.is_minimal(text) for text, _ in results)
    return f"{minimal}/{len(results)} | {mean(runs for _, runs in results):.0f}"


def _cube_table() -> list[str]:
    lines = [
        "| cube mistake, from 400 cells + 1,000 moves | smallest | reached | most evaluations |",
        "|---|--:|--:|--:|",
    ]
    for mistake, smallest in cube.SMALLEST.items():
        results = [
            shrink(source, cube.fails(mistake), cube.largest_failure(source, mistake, seed))
            for source in map(source_of, cube.GENERATORS)
            for seed in range(CUBE_SEEDS)
        ]
        sizes = sorted({cube.cells_and_moves(result.text) for result in results})
        reached = f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else sizes[0]
        lines.append(f"| {mistake} | {smallest} | {reached} | {max(r.runs for r in results)} |")
    return lines
