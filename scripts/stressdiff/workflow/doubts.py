"""Reasons why a run without a failure may mean nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from stressdiff.explain.file_hints import output_file
from stressdiff.judge.judge import FRESH, NO_ANSWER, Judge, Outcome
from stressdiff.model import CannotJudge
from stressdiff.search.worker import Worker

LEAST_CASES = 10
_NONSENSE = NO_ANSWER._replace(stdout=b"stressdiff-asks-whether-any-output-will-do\n")


def refuse_silent_reference(judge: Judge, case: Outcome) -> None:
    role = judge.reference.role if judge.reference else None
    if role and role.hides_input_file and not case.answer.stdout and (name := output_file(role)):
        raise CannotJudge(f"{role} printed nothing, and opens {name}: it must print to stdout")


def doubts(worker: Worker, example: Outcome, sample: Sequence[tuple[int, int]]) -> Iterator[str]:
    """`sample` holds hashes of the first inputs and their answers."""
    judge = worker.judge
    if (
        judge.reference
        and judge.reference.role.program.source == judge.solution.role.program.source
    ):
        yield "the solution and the reference are the same file"
    if judge.checker:
        verdict = next(judge.assess([example], [_NONSENSE], judge.solution.role.limits, FRESH))
        if not (verdict.failure or verdict.fault):
            yield f"{judge.checker.role} accepts nonsense too (it must answer by its exit status)"
    if len(sample) < LEAST_CASES:
        return
    inputs, answers = (len(set(each)) for each in zip(*sample))
    generator = worker.generator.actor if worker.generator else None
    if generator and inputs <= max(1, len(sample) // 20):
        yield (
            f"{generator.role} keeps giving the same input ({inputs} different in the first "
            f"{len(sample)} cases; does it use its seed?)"
        )
    elif judge.reference and answers == 1:
        yield f"the output of {judge.reference.role} never varies in the first {len(sample)} cases"
