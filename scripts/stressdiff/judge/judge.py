"""One worker's way from inputs to outcomes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stressdiff.judge.compare import Comparison
from stressdiff.judge.conventions import KATTIS_MESSAGE_FILE, Convention, checker_request
from stressdiff.judge.verdicts import abnormal_end
from stressdiff.model import Ending, Failure, Limits, Request, RunResult, Verdict
from stressdiff.run.actor import Actor, Fault
from stressdiff.text import as_text, excerpt

NO_ANSWER = RunResult(Ending.EXITED, 0, 0.0, b"", b"", 0, True)


class Outcome(NamedTuple):
    """A pass, unless it holds a failure or a fault."""

    input: bytes
    answer: RunResult = NO_ANSWER  # the reference's run
    failure: Failure | None = None
    fault: Fault | None = None


class Terms(NamedTuple):
    """How to run the programs. Limits that are None are the role's own."""

    fresh: bool = False
    solution_limits: Limits | None = None
    helper_limits: Limits | None = None


USUAL = Terms()
FRESH = Terms(fresh=True)


@dataclass
class Judge:
    solution: Actor
    reference: Actor | None
    validator: Actor | None
    checker: Actor | None
    comparison: Comparison | None  # None where any output will do
    convention: Convention

    @property
    def actors(self) -> list[Actor]:
        return list(filter(None, (self.solution, self.reference, self.validator, self.checker)))

    def examine(self, inputs: Sequence[bytes]) -> Iterator[Outcome]:
        """In order, and lazily: stopping at a failure spares the slow cases after it."""
        while inputs:
            pending = self._prepare(inputs, USUAL)
            inputs = inputs[len(pending) :]
            while pending:
                outcomes = self.try_solution(pending, USUAL)
                yield from outcomes
                pending = pending[len(outcomes) :]

    def examine_some(self, inputs: Sequence[bytes], terms: Terms) -> list[Outcome]:
        """A non-empty prefix: as many as fit into one short batch."""
        return self.try_solution(self._prepare(inputs, terms), terms)

    def examine_one(self, text: bytes) -> Outcome:
        return self.examine_some([text], FRESH)[0]

    def try_solution(self, cases: Sequence[Outcome], terms: Terms) -> list[Outcome]:
        """For a non-empty prefix of cases whose answers are settled. Faults pass through."""
        sound = [case for case in cases if not case.fault]
        if not sound:
            return list(cases)
        limits = terms.solution_limits or self.solution.role.limits
        longest = max(len(case.answer.stdout) for case in sound)
        limits = limits._replace(output_bytes=limits.output_bytes + 2 * longest)
        runs = self.solution.run([Request(case.input) for case in sound], limits, fresh=terms.fresh)
        judged = self.assess(sound, runs, limits, terms)
        outcomes = []
        for case in cases:
            outcome = case if case.fault else next(judged, None)
            if outcome is None:
                break
            outcomes.append(outcome)
        return outcomes

    def assess(
        self, cases: Sequence[Outcome], runs: Sequence[RunResult], limits: Limits, terms: Terms
    ) -> Iterator[Outcome]:
        checks = self._checks(zip(cases, runs), terms)
        for case, run in zip(cases, runs):
            text, expected = case.input, case.answer.stdout
            if not run.clean:
                failure = abnormal_end(self.solution.role, limits, text, expected, run)
                yield Outcome(text, case.answer, failure)
            elif self.checker:
                yield self._checked(self.checker, case, run, next(checks))
            elif self.comparison and not self.comparison.accepts(expected, run.stdout):
                yield _wrong_answer(case, run, "")
            else:
                yield case

    def _prepare(self, inputs: Sequence[bytes], terms: Terms) -> list[Outcome]:
        """Validates and answers a non-empty prefix."""
        faults: list[Fault | None] = [None] * len(inputs)
        if self.validator:
            runs = _run_helper(self.validator, list(map(Request, inputs)), terms)
            faults = [self._refusal(self.validator, run) for run in runs]
        if not self.reference:
            return [Outcome(text, fault=fault) for text, fault in zip(inputs, faults)]
        valid = [Request(text) for text, fault in zip(inputs, faults) if not fault]
        answers = iter(_run_helper(self.reference, valid, terms))
        outcomes = []
        for text, fault in zip(inputs, faults):
            answer = NO_ANSWER if fault else next(answers, None)
            if answer is None:
                break
            fault = fault if answer.clean else self.reference.role.fault(answer)
            outcomes.append(Outcome(text, answer, None, fault))
        return outcomes

    def _refusal(self, validator: Actor, run: RunResult) -> Fault | None:
        valid = self.convention.validator_says(run)
        if valid:
            return None
        what = "refuses the input" if valid is False else self._unexpected(validator, run)
        if run.clean:
            what += " (a Kattis validator says 42 for valid)"
        elif run.code == 42:
            what += " (it exited with 42: is it one for --kattis?)"
        return validator.role.fault(run, what)

    def _checks(
        self, pairs: Iterable[tuple[Outcome, RunResult]], terms: Terms
    ) -> Iterator[RunResult]:
        requests = [
            checker_request(case.input, run.stdout, case.answer.stdout)
            for case, run in pairs
            if run.clean
        ]
        while self.checker and requests:
            checks = self.checker.run(requests, terms.helper_limits, fresh=terms.fresh)
            message = _take_message(self.checker)
            if message and len(checks) == 1:
                checks = [checks[0]._replace(stderr=message + checks[0].stderr)]
            yield from checks
            requests = requests[len(checks) :]

    def _checked(self, checker: Actor, case: Outcome, run: RunResult, check: RunResult) -> Outcome:
        accepted = self.convention.checker_says(check, checker.role.program.language)
        if accepted is None:
            what = self._unexpected(checker, check)
            if check.code in (42, 43):
                what += " (is it one for --kattis?)"
            return case._replace(fault=checker.role.fault(check, what))
        if accepted:
            return case
        said = excerpt(as_text(check.stderr.strip() or check.stdout.strip()), 4, 0)
        return _wrong_answer(case, run, f"the checker says: {said or 'wrong answer'}")

    @staticmethod
    def _unexpected(actor: Actor, run: RunResult) -> str:
        return f"failed: it {run.how_it_ended(actor.role.limits)}"


def _run_helper(actor: Actor, requests: Sequence[Request], terms: Terms) -> list[RunResult]:
    return actor.run_until_timeout(requests, terms.helper_limits, fresh=terms.fresh)


def _wrong_answer(case: Outcome, run: RunResult, summary: str) -> Outcome:
    failure = Failure(Verdict.WRONG_ANSWER, "", case.input, case.answer.stdout, run, summary)
    return Outcome(case.input, case.answer, failure)


def _take_message(checker: Actor) -> bytes:
    message = b""
    for runner in checker.runners:
        path = runner.feedback_folder and runner.feedback_folder / KATTIS_MESSAGE_FILE
        if path and path.is_file():
            message += path.read_bytes()
            path.unlink()
    return message
