"""What becomes of a confirmed failure: it is saved, shrunk, saved again and explained."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from stressdiff.build.memory_errors import SANITIZERS, VALGRIND
from stressdiff.explain.explanation import explain
from stressdiff.explain.file_hints import input_file_warning
from stressdiff.explain.hints import hints
from stressdiff.explain.tracer import trace_of
from stressdiff.findings import Finding, Listener, Result
from stressdiff.judge.judge import Outcome
from stressdiff.kit.tokens import InvalidInput
from stressdiff.model import Origin, Verdict
from stressdiff.store import Makers, Saved, Store, program_digest
from stressdiff.text import as_text, short_path
from stressdiff.workflow.minimize import Minimizer
from stressdiff.workflow.stage import Stage


class Catch(NamedTuple):
    stage: Stage
    outcome: Outcome
    origin: Origin
    original: bytes
    case_number: int
    known_valid: bool = True


@dataclass
class FollowUp:
    stage: Stage
    result: Result
    listener: Listener

    @cached_property
    def store(self) -> Store:
        problem, settings = self.stage.problem, self.stage.settings
        own_reference = program_digest(settings.brute)
        makers = Makers(
            problem.name,
            str(problem.solution),
            program_digest(settings.gen, settings.gen_args),
            own_reference,
        )
        folder = settings.out or Path("cases", problem.name, "found").absolute()
        return Store(folder, makers, has_reference=bool(problem.reference))

    def caught_again(self, stage: Stage, outcome: Outcome, saved: Saved, number: int) -> Catch:
        """A saved case keeps its original, and its seed while that still names a failing input."""
        original = saved.original_path.read_bytes() if saved.makers else outcome.input
        generator, judge = stage.crew.lead.generator, stage.crew.judge
        named = generator and generator.remake(saved.origin) == original
        fails = named and (outcome.input == original or judge.examine_one(original).failure)
        valid = saved.validity_checked or outcome.input == original or bool(judge.validator)
        origin = saved.origin if fails else Origin(file=saved.path)
        return Catch(stage, outcome, origin, original, number, valid)

    def pursue(self, catch: Catch) -> None:
        stage, first = catch.stage, catch.outcome.failure
        assert first
        finding = self.result.finding = Finding(
            first, catch.original, catch.origin, catch.case_number, bool(stage.watcher)
        )
        actor = stage.crew.lead.generator and stage.crew.lead.generator.actor
        finding.validity_checked = catch.known_valid
        finding.replayable = not actor or actor.role.repeatable
        self._save(finding)
        try:
            Minimizer(stage, finding, catch.outcome, self.listener.progress).run()
        finally:
            self._save(finding)
            self._describe(stage, finding)
        finding.hints += hints(stage.crew.judge.solution, first, finding.failure)
        self._name_tokens(stage, finding)
        self.listener.shrunk()
        self.warn_about_input_file(finding.failure.input)
        self._diagnose(stage, finding)
        if not stage.settings.no_explain and finding.failure.verdict is not Verdict.MEMORY_ERROR:
            self._explain(finding)

    def warn_about_input_file(self, text: bytes) -> None:
        if warning := input_file_warning(self.stage.crew.judge.solution, text):
            self.result.note(warning)

    def _save(self, finding: Finding) -> None:
        try:
            finding.input_file = self.store.save(finding)
        except OSError as error:
            folder = short_path(self.store.folder)
            self.result.note(
                f"cannot save the case in {folder}: {error.strerror}. Choose another folder "
                "with --out"
            )

    def _describe(self, stage: Stage, finding: Finding) -> None:
        failure, bundled = finding.failure, stage.problem.bundled
        said = stage.crew.judge.solution.role.last_words(failure.run)
        said = "" if failure.verdict is Verdict.MEMORY_ERROR else said
        finding.detail = "\n".join(filter(None, (failure.summary, said)))
        comparison = stage.crew.judge.comparison
        if comparison and failure.verdict is Verdict.WRONG_ANSWER:
            finding.wrong_token = comparison.first_difference(failure.expected, failure.run.stdout)
        if bundled and (describe := bundled.definition.describe):
            with contextlib.suppress(InvalidInput):  # A saved original may have been edited.
                before, after = (
                    bundled.parse(as_text(text)) for text in (finding.original, failure.input)
                )
                finding.sizes = describe(before), describe(after)

    def _name_tokens(self, stage: Stage, finding: Finding) -> None:
        bundled = stage.problem.bundled
        if bundled and (story := bundled.definition.story) and not stage.settings.no_explain:
            trace, _ = trace_of(stage.tracer, finding.failure.input)
            finding.token_names = story.tell(
                bundled.parse(finding.failure.input.decode()), trace
            ).token_names

    def _diagnose(self, stage: Stage, finding: Finding) -> None:
        """For C and C++, asks the memory checkers for a file and line."""
        failure = finding.failure
        watchers = [SANITIZERS] if failure.verdict is Verdict.CRASH else []
        if finding.rate:
            watchers = [VALGRIND, SANITIZERS]
        if stage.watcher or not stage.crew.judge.solution.role.program.language.native:
            return
        said = []
        for watcher in watchers:
            self.listener.progress(f"running the case under {watcher}")
            watched = stage.under(watcher)
            if reason := watched.why_watcher_cannot_run():
                said.append(f"Not checked with {watcher}: {reason}")
                continue
            found = watched.crew.judge.examine_one(failure.input).failure
            if found and found.verdict is Verdict.MEMORY_ERROR:
                said = [f"{watcher}: {found.summary}"]
                break
            said.append(
                f"{watcher} found no "
                f"{'uninitialised read' if watcher == VALGRIND else 'memory error'}."
            )
        finding.diagnosis = "\n".join(said)

    def _explain(self, finding: Finding) -> None:
        stage, bundled = self.stage, self.stage.problem.bundled
        if not (bundled and (story := bundled.definition.story)):
            return
        self.listener.progress("looking for the rule that is broken")
        if stage.settings.brute:
            problem = replace(stage.problem, reference=bundled.brute)
            stage = replace(stage, problem=problem, settings=replace(stage.settings, brute=None))
            if not stage.crew.judge.examine_one(finding.failure.input).failure:
                self.result.note(
                    "the bundled reference agrees with the solution on this input, so "
                    "suspect your own reference"
                )
                return
        trace, _ = trace_of(stage.tracer, finding.failure.input)
        finding.explanation = explain(
            stage.crew, bundled, story, finding.failure, trace, stage.settings.explain_seconds
        )
