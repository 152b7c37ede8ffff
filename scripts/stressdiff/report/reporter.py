"""Sends one problem's results to stdout, as text or JSON."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from stressdiff.model import CannotJudge
from stressdiff.report import failure, layout, summary, tables
from stressdiff.report.as_json import result_json
from stressdiff.report.progress import Progress, say
from stressdiff.report.style import Style
from stressdiff.results import Result
from stressdiff.store import write_atomically
from stressdiff.text import as_text, quote, short_path


class Reporter:
    def __init__(self, problem: str, *, as_json: bool, lists_tests: bool = False) -> None:
        self._problem = problem
        self._as_json = as_json
        self._lists_tests = lists_tests
        self._style = Style.for_stream(sys.stdout)
        self._width = layout.screen_width()
        self._progress = Progress()
        self._shown_counterexample = False

    def progress(self, text: str) -> None:
        self._progress.show(f"{self._problem}: {text}")

    def announce(self, text: str) -> None:
        if not self._as_json:
            self._print([text])

    def counterexample(self, result: Result) -> None:
        """Shown as soon as it is final, since its explanation may take a moment more."""
        if result.counterexample and not self._as_json and not self._shown_counterexample:
            self._shown_counterexample = True
            self._print(failure.counterexample(result, self._style, self._width))

    def finish(self, result: Result) -> None:
        result, page_file = _with_page(result)
        if self._as_json:
            self._print([result_json(result, page_file)])
        elif self._lists_tests and result.evidence.tests:
            self._print(tables.test_lines(result, self._style, self._width))
            self._print_rows(_remarks(result))
        elif found := result.counterexample:
            self.counterexample(result)
            self._print([*failure.explanation(result, self._style, self._width), ""])
            self._print_rows([*summary.taken(result), *_remarks(result)])
            paths = (("saved", found.input_file), ("page", page_file))
            rows = [(label, quote(short_path(path))) for label, path in paths if path]
            for label, line in rows + ([("replay", result.replay)] if result.replay else []):
                self._print(layout.labelled(label, [line], self._style))
        elif result.error:
            self._print_rows(_remarks(result))
            say(f"stressdiff: {result.error}")
        else:
            doubtful = result.interrupted or result.must_fail or summary.reservations(result)
            paint = self._style.yellow if doubtful else self._style.green
            self._print([self._style.bold(paint(summary.headline(result)))])
            facts = summary.facts(result) if result.evidence.cases else ()
            self._print_rows([*facts, *_remarks(result)])
        self._shown_counterexample = False

    def table(self, results: Sequence[Result], generators: Sequence[Path]) -> None:
        if not self._as_json:
            self._print(["", *tables.catch_table(results, generators, self._style)])

    def _print_rows(self, rows: Iterable[tuple[str, str]]) -> None:
        self._progress.clear()
        for label, text in rows:
            lines = layout.paragraph(text, self._width - layout.LABEL_WIDTH)
            self._print(layout.labelled(label, lines, self._style))

    def _print(self, lines: Iterable[str]) -> None:
        self._progress.clear()
        try:
            print(*lines, sep="\n", flush=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise CannotJudge(f"cannot write the report to stdout: {error.strerror}") from None


def _remarks(result: Result) -> list[tuple[str, str]]:
    fixed = [("fixed", summary.fixed(result))] if result.evidence.fixed else []
    return fixed + [("warning", each) for each in result.warnings]


def _with_page(result: Result) -> tuple[Result, Path | None]:
    found, explained = result.counterexample, result.explanation
    if not (found and found.input_file and explained.play):
        return result, None
    from stressdiff.report.page import Comparison, render_page

    notes = [failure.wrong_step(found, explained), found.failure.summary, explained.why_no_suspect]
    for index, suspect in enumerate(explained.suspects):
        notes.append(" ".join(failure.suspect_sentences(suspect, explained, index == 0)))
    outputs = as_text(found.failure.expected), as_text(found.failure.run.stdout)
    comparison = Comparison(*outputs, explained.wrong_step, list(filter(None, notes)))
    title = failure.headline(result, found)
    page = render_page(explained.play, title, as_text(found.failure.input), comparison)
    path = found.input_file.with_suffix("") / "replay.html"
    try:
        write_atomically(path, page.encode())
    except OSError as error:
        warning = f"cannot save {short_path(path)}: {error.strerror}"
        return replace(result, warnings=(*result.warnings, warning)), None
    return result, path
