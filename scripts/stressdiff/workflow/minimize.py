"""Shrinks a finding by the best source of candidates that its problem offers."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence

from stressdiff.explain.tracer import trace_of
from stressdiff.findings import Finding
from stressdiff.judge.confirm import confirm, failure_rate
from stressdiff.judge.judge import Outcome
from stressdiff.judge.verdicts import RUNAWAY, fails_alike
from stressdiff.search.generators import ScriptGenerator
from stressdiff.shrink.edits import EditShrinker
from stressdiff.shrink.shrinker import OutOfBudget, Shrinker, StillFails
from stressdiff.text import plural
from stressdiff.workflow.stage import Stage

RUNAWAY_SHRINK_S = 8.0
EXPLORE_SHARE = 0.2
MOST_REPEATS = 12
MOST_FULL_TIMEOUTS = 3
NEW_RECORDING_S = 3.0
OTHER_SEEDS, SEEDS_AT_ONCE, OTHER_SEEDS_S = 256, 32, 1.0
SMALL_BYTES = 60


class Minimizer:
    """Keeps `finding.failure` at the best case so far, so that Ctrl-C loses nothing."""

    def __init__(
        self, stage: Stage, finding: Finding, start: Outcome, progress: Callable[[str], None]
    ) -> None:
        assert start.failure
        self._stage = stage
        self._crew = stage.crew
        self._finding = finding
        self._first = start.failure
        self._progress = progress
        self._terms = self._crew.hasty_terms(start.failure, start.answer.wall_s)
        self._history = [start]  # ever smaller; only the first is confirmed
        self._failing: dict[bytes, Outcome] = {}
        self._repeats = 1
        self._vouched = True  # whether the present source's candidates are known to be valid
        self._unchecked = set() if finding.validity_checked else {start.input}

    def run(self) -> None:
        judge, finding = self._crew.judge, self._finding
        started = time.monotonic()
        if rate := failure_rate(judge, self._history[0]):
            finding.rate = rate
            self._repeats = min(MOST_REPEATS, math.ceil(2 / rate.fraction))
            self._terms = self._terms._replace(fresh=True)
        was_warm = judge.solution.role.warm
        self._shrink()
        best = self._last_confirmed()
        if was_warm and not judge.solution.role.warm and best.input != self._history[-1].input:
            self._history = [best]
            self._shrink()
            best = self._last_confirmed()
        self._adopt(best)
        if best.input != self._first.input:
            finding.rate = failure_rate(judge, best, suspected=bool(finding.rate))
        finding.shrink_seconds = time.monotonic() - started

    def _shrink(self) -> None:
        seconds = self._stage.settings.shrink_seconds
        if self._first.verdict in RUNAWAY:
            seconds = min(seconds, RUNAWAY_SHRINK_S)
        self._vouched = True
        still_fails = StillFails(self._judge, self._keep, seconds)
        try:
            if not (self._by_moves(still_fails) or self._by_draws(still_fails)):
                self._by_text(still_fails)
        except OutOfBudget:
            self._finding.hints.append(
                f"Shrinking stopped after {seconds:g} s; a smaller case may exist."
            )

    def _by_moves(self, still_fails: StillFails) -> bool:
        bundled = self._stage.problem.bundled
        if not (bundled and (moves := bundled.definition.moves)):
            return False
        case = bundled.parse(self._history[-1].input.decode())
        EditShrinker(
            still_fails,
            case,
            moves,
            bundled.write,
            bundled.is_valid,
            lambda each: trace_of(self._stage.tracer, bundled.write(each))[0],
        ).shrink(bundled.landmarks(), self._stage.settings.shrink_seconds * EXPLORE_SHARE)
        return True

    def _by_draws(self, still_fails: StillFails) -> bool:
        generator, seed = self._crew.lead.generator, self._finding.origin.seed
        if not isinstance(generator, ScriptGenerator) or seed is None:
            return False
        from stressdiff.shrink.draws import Generated, shrink_draws

        def replay(plan: object) -> Generated | None:
            made = self._crew.lead.checked(generator.record(seed, plan))
            return None if made.fault else Generated(made.text, made.draws)

        # A generator seeded from the clock gives another input now, which may fail as well.
        deadline = time.monotonic() + NEW_RECORDING_S
        start = replay(None)
        while start and start.draws and start.text != self._finding.original:
            if still_fails.first_failing([start.text]) is not None:
                break
            start = replay(None) if time.monotonic() < deadline else None
        if not (start and start.draws):
            return False
        if bound := shrink_draws(still_fails, start, replay):
            self._finding.hints.append(bound)
        return True

    def _by_text(self, still_fails: StillFails) -> None:
        from stressdiff.shrink.text import shrink_text

        validated = bool(self._stage.settings.validator or self._stage.problem.bundled)
        if not validated:
            self._by_other_seeds(still_fails)
        start = self._history[-1].input
        self._vouched = validated
        shrink_text(still_fails, start, validated)
        if not validated and self._history[-1].input == start and len(start) > SMALL_BYTES:
            self._finding.hints.append(
                "With no --validator, only changes that surely keep the format are tried. "
                "Give one to shrink further."
            )

    def _by_other_seeds(self, still_fails: StillFails) -> None:
        """What the generator printed is valid, even in a format that we cannot work out."""
        lead, seed = self._crew.lead, self._finding.origin.seed
        if not lead.generator or seed is None:
            return
        deadline = time.monotonic() + OTHER_SEEDS_S
        shrinker = Shrinker(still_fails, self._history[-1].input, bytes, len)
        seeds = range(seed + 1, seed + 1 + OTHER_SEEDS)
        while seeds and time.monotonic() < deadline:
            made = lead.generator.make(seeds[:SEEDS_AT_ONCE])
            texts = sorted((each.text for each in made if not each.fault), key=len)
            shrinker.offer_first(texts)
            seeds = seeds[len(made) :]

    def _judge(self, texts: Sequence[bytes]) -> list[bool]:
        """A failure that comes and goes gets several chances to show."""
        if self._repeats > 1:
            texts = [texts[0]] * self._repeats
        outcomes = self._crew.examine_valid(texts, self._terms)
        while self._repeats > len(outcomes) and not any(map(self._fails, outcomes)):
            outcomes += self._crew.examine_valid(texts[len(outcomes) :], self._terms)
        self._finding.shrink_runs += sum(map(bool, outcomes))
        self._failing.update((each.input, each) for each in outcomes if each and self._fails(each))
        size = len(self._history[-1].input)
        runs = plural(self._finding.shrink_runs, "run")
        self._progress(f"shrinking: {plural(size, 'byte')} after {runs}")
        answers = list(map(self._fails, outcomes))
        return [any(answers)] if self._repeats > 1 else answers

    def _fails(self, outcome: Outcome | None) -> bool:
        return bool(outcome and outcome.failure and fails_alike(self._first, outcome.failure))

    def _keep(self, text: bytes) -> None:
        if text == self._history[-1].input:
            return
        outcome = self._failing.get(text) or self._crew.judge.examine_one(text)
        if outcome.failure:
            self._history.append(outcome)
            if not self._vouched:
                self._unchecked.add(text)
            if self._first.verdict not in RUNAWAY:  # Under a short limit, it may only be slow.
                self._adopt(outcome)
        self._failing = {
            each: self._failing[each] for each in self._failing if len(each) <= len(text)
        }

    def _adopt(self, outcome: Outcome) -> None:
        assert outcome.failure
        self._finding.failure = outcome.failure
        self._finding.validity_checked = outcome.input not in self._unchecked

    def _last_confirmed(self) -> Outcome:
        """A short time limit or a warm process may have misled us: bisect back if so."""
        good, bad = 0, len(self._history)
        best, index = self._history[0], bad - 1
        runaway, judge = self._first.verdict in RUNAWAY, self._crew.judge
        for _ in range(MOST_FULL_TIMEOUTS if runaway else len(self._history)):
            if index == good:
                break
            seen = self._history[index]
            outcome = judge.examine_one(seen.input) if runaway else confirm(judge, seen)
            if outcome.failure:
                good, best = index, outcome
            else:
                bad = index
            index = (good + bad) // 2
        return best
