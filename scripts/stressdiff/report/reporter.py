"""Sends one problem's progress to stderr, and its result to stdout as text or JSON."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable

from stressdiff.findings import Finding, Result
from stressdiff.report import failure, layout, summary
from stressdiff.report.as_json import result_json
from stressdiff.report.replay import replay_command
from stressdiff.report.style import Style
from stressdiff.settings import Settings
from stressdiff.store import write_atomically
from stressdiff.text import as_text, printable, quote, short_path

_REDRAW_S = 0.1
_FIRST_LINE_S, _LONGEST_SILENCE_S = 2.0, 60.0


class Progress:
    """One line that is redrawn on a terminal; in a pipe, plain lines ever further apart."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._pause_s = _REDRAW_S if self._live else _FIRST_LINE_S
        self._due = time.monotonic() + self._pause_s
        self._drawn = False

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        if self._live:
            print(
                f"\r{text[: layout.screen_width() - 1]}\x1b[K", end="", file=sys.stderr, flush=True
            )
            self._drawn = True
        else:
            print(text, file=sys.stderr, flush=True)
            self._pause_s = min(2 * self._pause_s, _LONGEST_SILENCE_S)
        self._due = time.monotonic() + self._pause_s

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._drawn = False


class Reporter:
    def __init__(self, result: Result, settings: Settings, *, as_json: bool) -> None:
        self._result = result
        self._settings = settings
        self._as_json = as_json
        self._style = Style.for_stream(sys.stdout)
        self._width = layout.screen_width()
        self._progress = Progress()
        self._shown_counterexample = False

    def progress(self, text: str) -> None:
        self._progress.show(f"{self._result.problem}: {text}")

    def shrunk(self) -> None:
        finding = self._result.finding
        if finding and not self._as_json and not self._shown_counterexample:
            self._shown_counterexample = True
            self._print(failure.counterexample(self._result, finding, self._style, self._width))

    def finish(self) -> None:
        result, finding = self._result, self._result.finding
        replay = replay_command(result.problem, finding, self._settings) if finding else None
        if finding:
            self._save_page(finding)
        if self._as_json:
            self._print([result_json(result, replay)])
        elif finding:
            self.shrunk()
            self._print([*failure.explanation(finding, self._style, self._width), ""])
            self._print_rows(self._remarks())
            paths = (("saved", finding.input_file), ("page", finding.page_file))
            rows = [(label, quote(short_path(path))) for label, path in paths if path]
            for label, line in rows + ([("replay", replay)] if replay else []):
                self._print(layout.labelled(label, [line], self._style))
        elif result.error:
            self._print_rows(self._remarks())
            print(printable(f"stressdiff: {result.error}"), file=sys.stderr)
        else:
            paint = self._style.yellow if result.interrupted else self._style.green
            self._print([self._style.bold(paint(summary.headline(result)))])
            self._print_rows([*(summary.facts(result) if result.cases else ()), *self._remarks()])

    def _remarks(self) -> list[tuple[str, str]]:
        fixed = [("fixed", summary.fixed(self._result))] if self._result.fixed else []
        return fixed + [("warning", note) for note in self._result.notes]

    def _save_page(self, finding: Finding) -> None:
        found = finding.explanation
        if not (found and finding.input_file):
            return
        from stressdiff.report.page import Comparison, render_page

        notes = [failure.wrong_step(finding, found), finding.failure.summary, found.doubt]
        for index, suspect in enumerate(found.suspects):
            notes.append(" ".join(failure.suspect_sentences(suspect, found, index == 0)))
        outputs = as_text(finding.failure.expected), as_text(finding.failure.run.stdout)
        comparison = Comparison(*outputs, found.wrong_step, list(filter(None, notes)))
        title = failure.headline(self._result, finding)
        page = render_page(found.play, title, as_text(finding.failure.input), comparison)
        path = finding.input_file.with_suffix("") / "replay.html"
        try:
            write_atomically(path, page.encode())
            finding.page_file = path
        except OSError as error:
            self._result.note(f"cannot save {short_path(path)}: {error.strerror}")

    def _print_rows(self, rows: Iterable[tuple[str, str]]) -> None:
        self._progress.clear()
        for label, text in rows:
            lines = layout.paragraph(text, self._width - layout.LABEL_WIDTH)
            self._print(layout.labelled(label, lines, self._style))

    def _print(self, lines: Iterable[str]) -> None:
        self._progress.clear()
        print(*lines, sep="\n", flush=True)
