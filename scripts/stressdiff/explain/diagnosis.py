"""Runs a counterexample of a C or C++ solution under the memory checkers, for a file and line."""

from __future__ import annotations

from stressdiff.build.memory_errors import SANITIZERS, VALGRIND, read_report
from stressdiff.build.tools import BuildFailed
from stressdiff.context import Context
from stressdiff.model import Verdict
from stressdiff.results import Counterexample, Diagnosis
from stressdiff.run.programs import FRESH

_LOOKED_FOR = {SANITIZERS: "memory error", VALGRIND: "uninitialised read"}


def diagnose(context: Context, found: Counterexample) -> Diagnosis:
    """An overrun often gives the same wrong answer every time, so a steady one is checked too."""
    remarks = []
    for checker in _checkers(context, found):
        context.log.progress(f"running the case under {checker}")
        if reason := context.why_not_under(checker):
            remarks.append(f"Not checked with {checker}: {reason}")
            continue
        try:
            programs = context.under(checker).programs
        except BuildFailed:
            remarks.append(f"Not checked with {checker}: the solution does not build for that.")
            continue
        # A program that hangs would otherwise be waited for several times as long as before.
        is_runaway = found.failure.verdict.is_runaway
        options = programs.short_limits(found.failure)._replace(fresh=True) if is_runaway else FRESH
        failure = context.pool.judge(programs, [found.outcome.answered], options)[0].failure
        if failure and (finding := read_report(checker, failure.run, programs.solution.source)):
            return Diagnosis(f"{checker}: {finding.description}", failure)
        until = " before it was stopped" if failure and failure.verdict.is_runaway else ""
        remarks.append(f"{checker} found no {_LOOKED_FOR[checker]} on this input{until}.")
    return Diagnosis(remarks=remarks)


def _output_varies(context: Context, found: Counterexample) -> bool:
    """An uninitialised value may make an answer wrong every time, but differently."""
    if context.settings.no_explain or found.failure.verdict is not Verdict.WRONG_ANSWER:
        return False
    again = context.pool.judge_fresh(context.programs, found.outcome.answered)
    return again.run.stdout != found.outcome.run.stdout


def _checkers(context: Context, found: Counterexample) -> list[str]:
    verdict = found.failure.verdict
    if not context.programs.solution.language.native or verdict is Verdict.MEMORY_ERROR:
        return []
    if found.rate or _output_varies(context, found):
        return [VALGRIND, SANITIZERS]
    # Even with --no-explain: the report of a crash would say next to nothing without its line.
    return [SANITIZERS] if verdict is Verdict.CRASH or not context.settings.no_explain else []
