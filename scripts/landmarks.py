"""Rewrites gen/PROBLEM/landmarks.txt: python3 scripts/landmarks.py PROBLEM

Landmarks are the smallest inputs found for each pair of the reference's events. A rare situation
on a tiny board is a needle that no short random search finds, so the shrinker tries these.
They are chosen by events alone, with no wrong solution in sight.
"""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, groupby
from typing import Any

from stressdiff.build.tools import Tools
from stressdiff.kit.definition import Moves
from stressdiff.kit.rng import Rng
from stressdiff.model import Request
from stressdiff.problem import Bundled, make_problem
from stressdiff.run.actor import Actor
from stressdiff.settings import Settings
from stressdiff.workflow.stage import Stage
from stressdiff.workspace import open_workspace

ROUNDS, ROUND_CASES = 2000, 200
SIZES = 16  # how far above the least size to look

Pair = tuple[bytes, bytes]


def witnesses(pair: Pair) -> int:
    """Several, since a mistake need not show in the output; most for an event on its own."""
    return 24 if pair[0] == pair[1] else 2


def candidates(bundled: Bundled, moves: Moves[Any], parents: list[Any], rng: Rng) -> Iterable[Any]:
    for _ in range(ROUND_CASES):
        if not parents or rng.chance(0.3):
            yield moves.of_size(moves.least_size + rng.between(0, rng.between(0, SIZES)), rng)
            continue
        case = moves.vary(rng.pick(parents), rng)
        if bundled.is_valid(case) and rng.chance(0.5):
            case = rng.pick([case, *rng.pick(moves.passes)(case)])
        yield case


def search(bundled: Bundled, moves: Moves[Any], reference: Actor) -> dict[Any, list[Pair]]:
    """Breeds from the cases that are among the smallest for some pair, as a fuzzer would."""
    rng = Rng("landmarks", 0)
    holders: defaultdict[Pair, list[tuple[int, Any]]] = defaultdict(list)
    pairs_of: dict[Any, list[Pair]] = {}
    for _ in range(ROUNDS):
        parents = list(dict.fromkeys(case for held in holders.values() for _, case in held))
        cases = [
            case
            for case in dict.fromkeys(candidates(bundled, moves, parents, rng))
            if case not in pairs_of and bundled.is_valid(case)
            if moves.rank(case)[0] <= moves.least_size + SIZES
        ]
        runs = reference.run_until_timeout([Request(bundled.write(case)) for case in cases])
        for case, run in zip(cases, runs):
            size = moves.rank(case)[0]
            pairs = list(combinations_with_replacement(sorted(set(run.stderr.split())), 2))
            for pair in pairs:
                held = holders[pair]
                if len(held) < witnesses(pair) or size < held[-1][0]:
                    held[:] = sorted([*held, (size, case)], key=lambda each: each[0])[
                        : witnesses(pair)
                    ]
                    pairs_of[case] = pairs
    return pairs_of


def fewest(pairs_of: dict[Any, list[Pair]], moves: Moves[Any]) -> list[Any]:
    """Small cases first, and of one size, those that witness the most."""
    witnessed: Counter[Pair] = Counter()
    chosen = []
    for case in sorted(pairs_of, key=lambda each: (moves.rank(each)[0], -len(pairs_of[each]))):
        if any(witnessed[pair] < witnesses(pair) for pair in pairs_of[case]):
            witnessed.update(pairs_of[case])
            chosen.append(case)
    return chosen


def most_novel_first(
    cases: list[Any], pairs_of: dict[Any, list[Pair]], moves: Moves[Any]
) -> Iterator[Any]:
    """Within each size, since the shrinker may try only the first few of one."""
    seen: Counter[Pair] = Counter()

    def novelty(case: Any) -> float:
        return sum(witnesses(pair) * 0.5 ** seen[pair] for pair in pairs_of[case])

    for _, of_one_size in groupby(cases, lambda case: moves.rank(case)[0]):
        left = list(of_one_size)
        while left:
            left.remove(case := max(left, key=novelty))
            seen.update(pairs_of[case])
            yield case


def main(name: str) -> None:
    settings = Settings(jobs=1)
    problem = make_problem(name, settings)
    bundled = problem.bundled
    assert bundled and bundled.definition.moves
    moves = bundled.definition.moves
    with open_workspace() as workspace:
        reference = Stage(Tools(workspace), problem, settings, print).crew.judge.reference
        assert reference
        pairs_of = search(bundled, moves, reference)
    chosen = list(most_novel_first(fewest(pairs_of, moves), pairs_of, moves))
    lines = (b" ".join(bundled.write(case).split()) + b"\n" for case in chosen)
    bundled.landmarks_file.write_bytes(b"".join(lines))
    print(f"wrote {len(chosen)} landmarks")


if __name__ == "__main__":
    main(sys.argv[1])
