"""Results with a line for each of several things: tests, or solutions."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from stressdiff.report import failure, layout
from stressdiff.report.style import Style
from stressdiff.report.summary import subject
from stressdiff.results import Result
from stressdiff.text import plural, printable, short_path


def test_lines(result: Result, style: Style, width: int) -> list[str]:
    lines, tests = [], result.evidence.tests
    for file, outcome, compared, detail in tests:
        failed = outcome.failure
        verdict = failed.verdict.value.replace("-", " ") if failed else "ok"
        verdict = verdict if failed or compared else "no answer file"
        paint = style.red if failed else style.green if compared else style.yellow
        name = printable(short_path(file))
        lines.append(f"{paint(verdict.ljust(15))}{name}  {style.dim(f'{outcome.run.cpu_s:.2f} s')}")
        if failed:
            lines += ["", *failure.outputs(failed, bool(failed.expected), "", style, width), ""]
            said = failure.difference(failed, "") or failed.summary
            for text in filter(None, ("\n".join(filter(None, (said, detail))),)):
                lines += [*(f"  {line}" for line in layout.paragraph(text, width - 2)), ""]
    passed = sum(test.outcome.passed and test.compared for test in tests)
    unchecked = sum(test.outcome.passed and not test.compared for test in tests)
    headline = f"{subject(result)}: {passed} of {plural(len(tests), 'test')} passed"
    headline += f" (no answers were compared for {unchecked})" if unchecked else ""
    paint = style.red if result.counterexample else style.yellow if unchecked else style.green
    return [*lines, style.bold(paint(printable(headline)))]


def catch_table(results: Sequence[Result], generators: Sequence[Path], style: Style) -> list[str]:
    """Which generator catches which solution, and by which seed."""
    columns: Sequence[Path | None] = generators or [None]
    rows = [["solution", *(short_path(each) if each else "profiles" for each in columns), "result"]]
    for result in results:
        seeds = (result.evidence.caught_by.get(each) for each in columns)
        cells = ["-" if seed is None else f"seed {seed}" for seed in seeds]
        rows.append([short_path(result.solution or Path()), *cells, _standing(result)])
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(layout.display_width, column)) for column in zip(*rows)]
    header, *body = (
        "   ".join(
            cell + " " * (width - layout.display_width(cell)) for cell, width in zip(row, widths)
        ).rstrip()
        for row in rows
    )
    paints = (str if result.is_as_expected else style.red for result in results)
    return [style.bold(header), *(paint(line) for paint, line in zip(paints, body))]


def _standing(result: Result) -> str:
    if not (found := result.counterexample):
        if result.status == "error":
            return "not judged"
        return "passes, but was expected to fail" if result.must_fail else "passes"
    verdict = found.failure.verdict.value.replace("-", " ")
    where = f" on {short_path(found.origin.file)}" if found.origin.file else ""
    return verdict + where + ", as expected" * result.must_fail
