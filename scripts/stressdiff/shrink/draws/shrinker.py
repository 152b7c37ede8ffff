"""What the passes work on: the best run, and a way to offer a plan in its place."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from stressdiff.shrink.draws.run import Generated, Plan, Run
from stressdiff.shrink.shrinker import Shrinker, StillFails

Replay = Callable[[Plan], "Generated | None"]


class DrawShrinker:
    def __init__(self, still_fails: StillFails, start: Generated, replay: Replay) -> None:
        self.still_fails = still_fails
        self._shrinker = Shrinker(
            still_fails, Run(start), lambda run: run.text, lambda run: run.rank
        )
        self._replay = replay
        self._offered: set[int] = set()

    @property
    def best(self) -> Run:
        return self._shrinker.best

    def replay(self, plan: Plan) -> Run | None:
        self.still_fails.check_budget()
        generated = self._replay(plan)
        return None if generated is None else Run(generated)

    def offer(self, plan: Plan, fewer_draws: bool = False) -> bool:
        """A plan is replayed once: taken or not, it can never be an improvement again."""
        self.still_fails.check_budget()
        key = hash(repr(plan))
        if key in self._offered:
            return False
        self._offered.add(key)
        run = self.replay(plan)
        if run is None or (fewer_draws and len(run.draws) >= len(self.best.draws)):
            return False
        return self._shrinker.offer(run)

    def edit(self, values: Mapping[int, Any], dropped: Collection[int] = ()) -> bool:
        """Offers the best run with these changes. Positions past its end are a stale edit."""
        draws = self.best.draws
        if any(at >= len(draws) for at in values):
            return False
        if not dropped and all(draws[at].value == value for at, value in values.items()):
            return False
        return self.offer(self.best.edit(values, dropped))
