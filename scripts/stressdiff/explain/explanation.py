"""Explains a counterexample: a memory checker's finding, the right play and the suspects."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from stressdiff.build.memory_errors import SANITIZERS, VALGRIND, read_report
from stressdiff.context import Context
from stressdiff.explain.lines import suspect_lines
from stressdiff.explain.suspects import Trial, gather, rank_suspects
from stressdiff.explain.wrong_step import first_wrong_step
from stressdiff.kit.definition import Story, Trace
from stressdiff.model import Case, Failure, Verdict
from stressdiff.results import Counterexample, Explanation
from stressdiff.run.outcomes import Outcome
from stressdiff.run.prepare import build_programs


def explain(context: Context, found: Counterexample) -> Explanation:
    """After Ctrl-C or an error, this gives the parts that are done."""
    explanation, memory_error = Explanation(), None
    if context.log.has_ended:
        return explanation
    deadline = time.monotonic() + context.settings.explain_seconds
    with context.log.ending_early():
        if found.failure.verdict is not Verdict.MEMORY_ERROR:
            diagnosis, memory_error = _diagnosis(context, found)
            explanation = Explanation(diagnosis)
        if context.settings.no_explain:
            return explanation
        relatives: list[Outcome] = []
        if (story := context.problem.story) and found.failure.verdict is not Verdict.MEMORY_ERROR:
            if not (traced := _traced(context, found.failure)):
                return explanation
            explanation = _with_play(traced, story, found.failure, explanation, relatives)
        lines = suspect_lines(context, found, memory_error, relatives, deadline)
        return explanation._replace(lines=lines)
    return explanation


def _diagnosis(context: Context, found: Counterexample) -> tuple[str, Failure | None]:
    """For C and C++, asks the memory checkers for a file and line."""
    checkers = [SANITIZERS] if found.failure.verdict is Verdict.CRASH else []
    if found.rate:
        checkers = [VALGRIND, SANITIZERS]
    said = []
    for checker in checkers if context.programs.solution.language.native else ():
        context.log.progress(f"running the case under {checker}")
        if reason := context.why_not_under(checker):
            said.append(f"Not checked with {checker}: {reason}")
            continue
        programs = context.under(checker).programs
        failure = context.pool.judge_fresh(programs, found.outcome.answered).failure
        if finding := failure and read_report(checker, failure.run, programs.solution.source):
            return f"{checker}: {finding.description}", failure
        said.append(
            f"{checker} found no {'uninitialised read' if checker == VALGRIND else 'memory error'}."
        )
    return "\n".join(said), None


def _traced(context: Context, failure: Failure) -> Context | None:
    """With the reference that names each case's events, in place of one that the user gave."""
    problem = context.problem
    if problem.reference == problem.traced_reference:
        return context
    problem = replace(problem, reference=problem.traced_reference)
    reference = build_programs(context.tools, problem, context.settings).reference
    programs = replace(context.programs, reference=reference)
    if not context.pool.judge_fresh(programs, Case(failure.input)).failure:
        context.log.warn(
            "the problem's own reference agrees with the solution on this input, so suspect your "
            "own reference"
        )
        return None
    return replace(context, problem=problem, programs=programs)


def _with_play(
    context: Context,
    story: Story[Any],
    failure: Failure,
    explanation: Explanation,
    relatives: list[Outcome],
) -> Explanation:
    """Adds the similar cases that it runs to `relatives`."""
    context.log.progress("looking for the rule that is broken")
    problem, options = context.problem, context.programs.short_limits(failure)
    case, (trace, _) = problem.parse(failure.input.decode()), context.trace(failure.input)

    def failing(lengths: Sequence[int]) -> list[bool]:
        prefixes = [Case(problem.write(story.prefix(case, length))) for length in lengths]
        return [
            bool(each.failure) for each in context.pool.judge(context.programs, prefixes, options)
        ]

    def attempt(cases: Sequence[Any]) -> list[Trial | None]:
        outcomes = context.judge_valid([problem.write(each) for each in cases], options)
        relatives.extend(filter(None, outcomes))
        return [
            Trial(frozenset(outcome.answer.side.decode().split()), bool(outcome.failure))
            # A failure of another kind is likely another bug, and would blur this one.
            if outcome and (not outcome.failure or failure.is_like(outcome.failure))
            else None
            for outcome in outcomes
        ]

    wrong_step = first_wrong_step(story.length(case), failing)
    explanation = explanation._replace(play=story.tell(case, trace), wrong_step=wrong_step)
    if not (problem.definition and (edits := problem.definition.moves)):
        return explanation
    trials = gather(case, edits, problem.is_valid, attempt, context.settings.explain_seconds)
    suspects, why_none = rank_suspects(trials, story.events, _steps_by_event(trace))
    return explanation._replace(suspects=suspects, why_no_suspect=why_none)


def _steps_by_event(trace: Trace) -> dict[str, list[int]]:
    """Step 0 stands for the input itself."""
    steps: dict[str, list[int]] = {}
    step = 0
    for kind, *words in trace:
        if kind == "step":
            step = int(words[0])
        elif kind == "event" and step not in steps.setdefault(words[0], [])[-1:]:
            steps[words[0]].append(step)
    return steps
