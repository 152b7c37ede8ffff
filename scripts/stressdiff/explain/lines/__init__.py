"""Finds the lines of a solution to look at, with no knowledge of the problem.

The evidence is where it crashes, which lines its failing cases run, and which small edits mend
those cases without breaking others. docs/suspect-lines.md describes the method.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from functools import partial

from stressdiff.build.languages import LARGEST_SOURCE_BYTES
from stressdiff.context import Context
from stressdiff.explain.lines.cases import Cases
from stressdiff.explain.lines.crash_site import crash_line
from stressdiff.explain.lines.ranking import Candidate, rank
from stressdiff.explain.lines.running import OutOfTime, Runner
from stressdiff.explain.lines.standings import KnownCase
from stressdiff.explain.lines.trials import Trials
from stressdiff.explain.lines.variant import build_variant
from stressdiff.explain.lines.wording import as_suspect_line
from stressdiff.model import Failure, Verdict
from stressdiff.results import Counterexample, SuspectLine
from stressdiff.run.outcomes import Outcome
from stressdiff.text import decode_file, read_file


def suspect_lines(
    context: Context,
    found: Counterexample,
    memory_error: Failure | None,
    relatives: Sequence[Outcome],
    deadline: float,
) -> list[SuspectLine]:
    """Best first.

    `memory_error` is a memory checker's finding on the same case. `relatives` are cases like it
    that have been run already, if any. `deadline` is in monotonic time.

    Out of time, or after Ctrl-C, this gives the line of a crash alone: a ranking of half the
    evidence would be a guess.
    """
    solution = context.programs.solution
    crash = crash_line(solution, memory_error or found.failure)
    if not solution.copy_name:  # A ready-made executable has no source.
        return []
    text = decode_file(read_file(solution.source, "the source file", LARGEST_SOURCE_BYTES))
    candidates = rank([], {}, crash)
    if _edits_can_be_judged(context, found):
        runner = Runner(context, found.failure, deadline)
        cases = Cases(context, found, relatives, runner.check_time)
        with context.log.ending_early():
            try:
                candidates = _by_edits(context, found, cases, runner, text, crash)
            except OutOfTime:
                context.log.warn(
                    "the search for the faulty line ran out of time (--explain-seconds)"
                )
    lines = text.split("\n")
    return [
        as_suspect_line(each, text, found_by_checker=bool(memory_error or found.memory_checker))
        for each in candidates
        if each.line <= len(lines)
    ]


def _edits_can_be_judged(context: Context, found: Counterexample) -> bool:
    """With no right answers any edit that avoids a crash would pass, and by luck so would any
    edit of a solution that fails only at times."""
    programs = context.programs
    if context.problem.interactor:
        return False
    has_answer = programs.reference or programs.checker or found.outcome.case.answer is not None
    return bool(has_answer) and not found.rate and found.failure.verdict is not Verdict.MEMORY_ERROR


def _by_edits(
    context: Context,
    found: Counterexample,
    cases: Cases,
    runner: Runner,
    text: str,
    crash: int | None,
) -> list[Candidate]:
    runner.check_time()
    context.log.progress("looking for the faulty line")
    variant = build_variant(context, text)
    if not variant:
        return rank([], {}, crash)
    trials = Trials(variant.source, variant.edits, partial(runner.run, variant.program))
    counterexample = KnownCase(found.outcome.input, found.outcome.answer.stdout, fails=True)
    tried = trials.try_edits() if trials.cover(counterexample, cases.similar()) else []
    with contextlib.suppress(OutOfTime):  # The lines stand without an edit to offer.
        trials.try_fresh(tried, cases.fresh())
    context.pool.release(variant.program)
    return rank(tried, trials.suspicion_by_line() if tried else {}, crash)
