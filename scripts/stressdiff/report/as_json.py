"""A result as one JSON object. Scripts rely on these keys: add, but never change one."""

from __future__ import annotations

import json
from pathlib import Path

from stressdiff.report.failure import cautions
from stressdiff.results import Counterexample, Result
from stressdiff.text import as_text, short_path


def result_json(result: Result, page_file: Path | None) -> str:
    evidence, slowest = result.evidence, result.evidence.slowest
    document: dict[str, object] = {
        "problem": result.problem or None,
        "solution": _path(result.solution),
        "status": result.status,
        "cases": evidence.cases,
        "seconds": round(result.seconds, 3),
    }
    if result.counterexample:
        document["failure"] = _failure(result, result.counterexample, page_file)
    elif result.status == "error":
        document["message"] = result.error or "interrupted"
    document.update(
        interrupted=result.interrupted,
        checked=result.checked,
        compared=result.compared,
        expected_to_fail=result.must_fail,
        searches=[
            {
                "under": search.memory_checker or None,
                "first_seed": search.first_seed,
                "cases": search.cases,
                "seconds": round(search.seconds, 3),
                "profiles": search.profiles,
            }
            for search in evidence.searches
        ],
        caught_by=[
            {"generator": _path(generator), "seed": seed}
            for generator, seed in evidence.caught_by.items()
        ],
        tests=[
            {
                "input_file": _path(test.file),
                "verdict": test.outcome.failure and test.outcome.failure.verdict.value,
                "compared": test.compared,
            }
            for test in evidence.tests
        ],
        slowest=slowest
        and {
            "seconds": round(slowest.seconds, 6),
            "memory_mb": round(slowest.memory_mb, 1),
            "seed": slowest.origin.seed,
            "input_file": _path(slowest.origin.file),
        },
        events=evidence.events,
        fixed=list(map(short_path, evidence.fixed)),
        notes=result.warnings,
    )
    return json.dumps(document)


def _failure(result: Result, found: Counterexample, page_file: Path | None) -> dict[str, object]:
    failure, explanation = found.failure, result.explanation
    return {
        "verdict": failure.verdict.value,
        "seed": found.origin.seed,
        "profile": found.origin.profile,
        "input": as_text(failure.input),
        "expected": as_text(failure.expected),
        "actual": as_text(failure.run.stdout),
        "input_file": _path(found.input_file),
        "shrink_runs": found.shrink_runs,
        "detail": "\n".join(filter(None, (result.description.detail, explanation.diagnosis))),
        "suspects": [
            {
                "event": suspect.name,
                "fails_with": round(suspect.with_it.fraction, 4),
                "fails_without": round(suspect.without_it.fraction, 4),
                "cases_with": suspect.with_it.tried,
                "cases_without": suspect.without_it.tried,
            }
            for suspect in explanation.suspects
        ],
        "lines": [],
        "transcript": None,
        "wrong_step": explanation.wrong_step,
        "flaky": found.rate and found.rate._asdict(),
        "validity_checked": found.validity_checked,
        "hints": cautions(result, found),
        "page_file": _path(page_file),
        "replay": result.replay,
    }


def _path(path: Path | None) -> str | None:
    return short_path(path) if path else None
