"""One core's programs, and its part in a search."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stressdiff.judge.confirm import confirm, examine_confirmed
from stressdiff.judge.judge import Judge, Outcome
from stressdiff.kit.tokens import InvalidInput
from stressdiff.problem import Bundled
from stressdiff.run.actor import DIFFERS_WARM, Actor, Fault
from stressdiff.run.runner import Runner
from stressdiff.search.generators import Generator, Made

FIRST_RESTART, RESTART_EVERY = 50, 400  # cases
QUICK_START_S = 0.05
AUDIT_SHARE = 0.02  # of the time, for running passed cases again in fresh processes


@dataclass
class Worker:
    judge: Judge
    generator: Generator | None
    bundled: Bundled | None
    _next_audit: float = 0.0
    _cases_tried: int = 0
    _next_restart: int = FIRST_RESTART

    @property
    def actors(self) -> list[Actor]:
        actor = self.generator and self.generator.actor
        return [*([actor] if actor else []), *self.judge.actors]

    @property
    def runners(self) -> list[Runner]:
        return [runner for actor in self.actors for runner in actor.runners]

    def try_seeds(self, seeds: Sequence[int]) -> Iterator[Outcome]:
        """Outcomes for a non-empty prefix of the seeds, confirmed unless they are passes."""
        assert self.generator
        self._restart_if_due(len(seeds))
        made = list(map(self.checked, self.generator.make(seeds)))
        good = next((index for index, each in enumerate(made) if each.fault), len(made))
        if made[0].fault:
            yield self._confirm_fault(seeds[0], made[0].text, made[0].fault)
            return
        outcomes = self.judge.examine([each.text for each in made[:good]])
        # The audit falls on a different place in each batch, and so on every profile.
        audited = hash((seeds[0], good)) % good if time.monotonic() >= self._next_audit else -1
        for index, outcome in enumerate(outcomes):
            if outcome.failure or outcome.fault or index == audited:
                yield self._confirm(seeds[index], made[index], outcome)
            else:
                yield outcome

    def try_fresh(self, seed: int) -> Outcome:
        made = self._make_fresh(seed)
        if made.fault:
            return Outcome(made.text, fault=made.fault)
        return examine_confirmed(self.judge, made.text)

    def _restart_if_due(self, cases: int) -> None:
        """Forks share their server's addresses and hash seed, on which a bug may depend."""
        solution = self.judge.solution
        if (
            self._cases_tried >= self._next_restart
            and solution.role.program.language.startup_s < QUICK_START_S
        ):
            self._next_restart += min(self._cases_tried, RESTART_EVERY)
            solution.warm_runner.close()
            solution.warm_up()
        self._cases_tried += cases

    def _confirm_fault(self, seed: int, text: bytes, fault: Fault) -> Outcome:
        """The generator's fault stands, unless it was only an effect of running warm."""
        if not fault.seen_warm:
            return Outcome(text, fault=fault)
        outcome = self.try_fresh(seed)
        if not (outcome.fault and outcome.fault.role is fault.role):
            fault.retract()
        return outcome

    def _confirm(self, seed: int, made: Made, outcome: Outcome) -> Outcome:
        started = time.monotonic()
        actor = self.generator and self.generator.actor
        if actor and (fresh := self._make_fresh(seed)).text != made.text:
            if self._make_fresh(seed).text == fresh.text and actor.role.warm:
                actor.role.go_fresh(DIFFERS_WARM)
                return self.try_fresh(seed)
            actor.role.repeatable = False
            actor.role.note(
                f"{actor.role} cannot be replayed: the same seed gives different inputs. "
                "Seed it from its first argument, not from the clock."
            )
        outcome = confirm(self.judge, outcome)
        now = time.monotonic()
        self._next_audit = now + (now - started) / AUDIT_SHARE
        return outcome

    def _make_fresh(self, seed: int) -> Made:
        assert self.generator
        return self.checked(self.generator.make([seed], fresh=True)[0])

    def checked(self, made: Made) -> Made:
        """The user's generator for a bundled problem is held to that problem's limits."""
        actor = self.generator and self.generator.actor
        if made.fault or not (actor and self.bundled):
            return made
        try:
            return made._replace(text=self.bundled.tidy(made.text))
        except InvalidInput as error:
            what = f"{actor.role} printed an invalid input for {self.bundled.name}"
            return Made(made.text, Fault(actor.role, what, str(error)))
