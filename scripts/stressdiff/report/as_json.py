"""A result as one JSON object. Scripts rely on these keys: add, but never change one."""

from __future__ import annotations

import json

from stressdiff.findings import Finding, Result
from stressdiff.report.failure import cautions
from stressdiff.text import as_text, short_path


def result_json(result: Result, replay: str | None) -> str:
    document: dict[str, object] = {
        "problem": result.problem or None,
        "status": result.status,
        "cases": result.cases,
        "seconds": round(result.seconds, 3),
    }
    if result.finding:
        document["failure"] = _failure(result.finding, replay)
    elif result.status == "error":
        document["message"] = result.error or "interrupted"
    document.update(
        interrupted=result.interrupted,
        checked=result.checked,
        searches=[
            {
                "under": search.watcher or None,
                "first_seed": search.first_seed,
                "cases": search.cases,
                "seconds": round(search.seconds, 3),
                "profiles": search.profiles,
            }
            for search in result.searches
        ],
        events=result.events,
        fixed=[short_path(path) for path in result.fixed],
        notes=result.notes,
    )
    return json.dumps(document)


def _failure(finding: Finding, replay: str | None) -> dict[str, object]:
    failure, explanation = finding.failure, finding.explanation
    return {
        "verdict": failure.verdict.value,
        "seed": finding.origin.seed,
        "profile": finding.origin.profile,
        "input": as_text(failure.input),
        "expected": as_text(failure.expected),
        "actual": as_text(failure.run.stdout),
        "input_file": finding.input_file and short_path(finding.input_file),
        "shrink_runs": finding.shrink_runs,
        "detail": "\n".join(filter(None, (finding.detail, finding.diagnosis))),
        "suspects": [
            {
                "event": suspect.name,
                "fails_with": round(suspect.with_it.fraction, 4),
                "fails_without": round(suspect.without_it.fraction, 4),
                "cases_with": suspect.with_it.tried,
                "cases_without": suspect.without_it.tried,
            }
            for suspect in (explanation.suspects if explanation else ())
        ],
        "wrong_step": explanation and explanation.wrong_step,
        "flaky": finding.rate and finding.rate._asdict(),
        "validity_checked": finding.validity_checked,
        "hints": cautions(finding),
        "page_file": finding.page_file and short_path(finding.page_file),
        "replay": replay,
    }
