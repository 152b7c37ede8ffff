"""The ways to come by a failing case: a search, one seed, a given input, a memory check."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stressdiff.build.languages import language_of
from stressdiff.build.memory_errors import SANITIZERS, VALGRIND
from stressdiff.findings import Listener, Result, Search
from stressdiff.judge.confirm import confirm, examine_confirmed
from stressdiff.judge.judge import Outcome
from stressdiff.model import CannotJudge, Origin
from stressdiff.search.seeds import SeedSearch
from stressdiff.settings import fresh_seed
from stressdiff.store import read_saved
from stressdiff.text import plural, short_path
from stressdiff.workflow.doubts import doubts, refuse_silent_reference
from stressdiff.workflow.follow_up import Catch, FollowUp
from stressdiff.workflow.inputs import regression_cases, runnable_saved_cases
from stressdiff.workflow.stage import Stage

MEMCHECK_SHARES = ((SANITIZERS, 0.35), (VALGRIND, 0.5), ("", 0.15))


@dataclass
class Hunt:
    stage: Stage
    result: Result
    listener: Listener

    def __post_init__(self) -> None:
        self._example: Outcome | None = None  # of a pass
        self._sample: Sequence[tuple[int, int]] = ()
        self.result.checked = self.stage.what_is_checked()
        self.result.has_reference = bool(self.stage.problem.reference)
        self._follow_up = FollowUp(self.stage, self.result, self.listener)
        seed = self.stage.settings.seed
        self._first_seed = fresh_seed() if seed is None else seed

    def run(self) -> None:
        self._pursue(self._try_everything(self.stage, 1.0))

    def memcheck(self) -> None:
        """Each checker finds what the other misses; a last plain pass compares the outputs."""
        solution = self.stage.problem.solution
        if not language_of(solution).native:
            raise CannotJudge(f"memcheck needs C or C++ source, and {short_path(solution)} is not")
        missing = []
        for watcher, share in MEMCHECK_SHARES:
            stage = self.stage.under(watcher)
            self.listener.progress(f"building for {watcher or 'the plain run'}")
            if watcher and (reason := stage.why_watcher_cannot_run()):
                missing.append(reason)
                continue
            if catch := self._try_everything(stage, share):
                self.result.notes += missing
                self._pursue(catch)
                return
            stage.crew.dismiss()
        self.result.checked += f", and for memory errors under {SANITIZERS}, and {VALGRIND}"
        if missing:
            raise CannotJudge("the memory check is incomplete: " + "\n".join(missing))

    def repro(self) -> None:
        lead, seed = self.stage.crew.lead, self._first_seed
        assert lead.generator
        origin = Origin(seed, lead.generator.profile_of(seed))
        catch = self._caught(self.stage, lead.try_fresh(seed), origin, 1)
        if not catch:
            profiles = Counter(filter(None, [origin.profile]))
            self.result.searches.append(Search(first_seed=seed, cases=1, profiles=profiles))
        self._pursue(catch)

    def shrink(self, text: bytes, file: Path | None) -> None:
        outcome = examine_confirmed(self.stage.crew.judge, text)
        self.result.stored_cases = 1
        catch = self._caught(self.stage, outcome, Origin(file=file), 1)
        if catch and file and (saved := read_saved(file)).makers:
            catch = self._follow_up.caught_again(self.stage, outcome, saved, 1)
        self._pursue(catch)

    def _pursue(self, catch: Catch | None) -> None:
        if catch:
            refuse_silent_reference(catch.stage.crew.judge, catch.outcome)
            self._follow_up.pursue(catch)
        elif self._example:
            crew = self.stage.crew
            refuse_silent_reference(crew.judge, self._example)
            self._follow_up.warn_about_input_file(self._example.input)
            for doubt in doubts(crew.lead, self._example, self._sample):
                self.result.note(f"{doubt}, so this pass says little")

    def _try_everything(self, stage: Stage, share: float) -> Catch | None:
        self.result.stored_cases = 0
        stage.crew.warm_up()
        return (
            self._try_saved(stage) or self._try_seeds(stage, share) or self._try_regressions(stage)
        )

    def _try_saved(self, stage: Stage) -> Catch | None:
        store = self._follow_up.store
        cases = runnable_saved_cases(stage, store)
        for (saved, _), outcome in zip(
            cases, stage.crew.judge.examine([text for _, text in cases])
        ):
            own = store.is_own(saved)
            if own or outcome.failure or outcome.fault:
                outcome = confirm(stage.crew.judge, outcome)
            if outcome.fault:
                stage.note(f"skipped the saved case {short_path(saved.path)}: {outcome.fault.what}")
                continue
            self.result.stored_cases += 1
            if outcome.failure:
                return self._follow_up.caught_again(stage, outcome, saved, self.result.stored_cases)
            if own and saved.memory_error == bool(stage.watcher) and stage.watcher != SANITIZERS:
                self.result.fixed.append(saved.path)
        return None

    def _try_regressions(self, stage: Stage) -> Catch | None:
        cases = regression_cases(stage)
        for (path, _), seen in zip(cases, stage.crew.judge.examine([text for _, text in cases])):
            self.result.stored_cases += 1
            outcome = confirm(stage.crew.judge, seen) if seen.failure or seen.fault else seen
            if catch := self._caught(stage, outcome, Origin(file=path), self.result.cases + 1):
                return catch
        return None

    def _try_seeds(self, stage: Stage, share: float) -> Catch | None:
        settings, generator = stage.settings, stage.crew.lead.generator
        assert generator
        seconds = settings.search_seconds and settings.search_seconds * share
        search = SeedSearch(stage.crew.workers, self._first_seed, settings.cases, seconds)
        search.count_events = stage.names_events
        record = Search(stage.watcher, self._first_seed)
        self.result.searches.append(record)
        started = time.monotonic()

        def on_progress(passed: int) -> None:
            elapsed = time.monotonic() - started
            under = f" under {stage.watcher}" if stage.watcher else ""
            self.listener.progress(f"{plural(passed, 'case')} passed{under} in {elapsed:.0f} s")

        try:
            search.run(on_progress)
        finally:
            record.cases, record.seconds = search.passed, time.monotonic() - started
            seeds = range(self._first_seed, self._first_seed + record.cases)
            record.profiles = generator.count_profiles(seeds)
            story = stage.problem.bundled and stage.problem.bundled.definition.story
            if story and stage.names_events:
                self.result.events = {name: search.events[name.encode()] for name in story.events}
        if search.stop:
            seed, outcome = search.stop
            origin = Origin(seed, generator.profile_of(seed))
            return self._caught(stage, outcome, origin, seed - self._first_seed + 1)
        self._example, self._sample = search.example, search.sample
        return None

    def _caught(self, stage: Stage, outcome: Outcome, origin: Origin, number: int) -> Catch | None:
        if outcome.fault:
            raise outcome.fault.error(_where(origin), outcome.input)
        self._example = self._example or outcome
        return Catch(stage, outcome, origin, outcome.input, number) if outcome.failure else None


def _where(origin: Origin) -> str:
    if origin.seed is None:
        return f"on {short_path(origin.file)}" if origin.file else "on the given input"
    return f"on seed {origin.seed}" + (f" of profile {origin.profile}" if origin.profile else "")
