"""Reads the input as a list of test cases, deletes whole ones and has the others edited."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial

from stressdiff.shrink.shrinker import Shrinker
from stressdiff.shrink.steps import sweep
from stressdiff.shrink.text.case import Case, is_complete, read_case, read_format
from stressdiff.shrink.text.editor import Editor
from stressdiff.shrink.text.outline import Outline
from stressdiff.shrink.text.promises import Promise, find_promises
from stressdiff.shrink.text.template import LINES, Template, find_templates, match_template


def shrink_structure(shrinker: Shrinker[bytes], keep_promises: bool) -> None:
    """Does nothing if the format cannot be worked out."""
    lines = LINES.findall(shrinker.best)
    if templates := find_templates([line.split() for line in lines]):
        rivals = [_Rival(each, lines) for each in templates[1:]] if keep_promises else []
        _Cases(shrinker, templates[0], rivals, lines, keep_promises).shrink()


class _Rival:
    """Another likely reading, which candidates must fit too: `2 / 1 2` is an array, or a tree."""

    def __init__(self, template: Template, lines: Sequence[bytes]) -> None:
        self._template = template
        self._promises: list[Promise] = []
        if len(template.cases) == 1:
            case = read_case(template.parts, template.cases[0], lines)
            self._promises = [partial(is_complete, original=case)]
            self._promises += find_promises(Outline(template.parts, case), case)

    def allows(self, text: bytes) -> bool:
        lines = LINES.findall(text)
        cases = match_template(self._template, [line.split() for line in lines])
        if not cases or not self._promises:
            return bool(cases)
        case = read_case(self._template.parts, cases[0], lines)
        return all(promise(case) for promise in self._promises)


class _Cases:
    def __init__(
        self,
        shrinker: Shrinker[bytes],
        template: Template,
        rivals: Sequence[_Rival],
        lines: Sequence[bytes],
        keep_promises: bool,
    ) -> None:
        self._rivals = rivals
        self._shrinker = shrinker
        self._template = template
        self._lines = lines
        self._keep_promises = keep_promises
        self._format = read_format(template, lines)
        # The text of each case that is left, by its place in the original.
        self._texts = {
            number: b"".join(lines[spans[0].start : spans[-1].stop]).removesuffix(b"\n") + b"\n"
            for number, spans in enumerate(template.cases)
        }
        self._editors: dict[int, Editor] = {}

    def shrink(self) -> None:
        before = None
        while self._shrinker.best is not before:
            before = self._shrinker.best
            sweep(lambda: len(self._texts), self._delete_cases, sys.maxsize)
            for number in list(self._texts):
                self._editor(number).shrink()

    def _editor(self, number: int) -> Editor:
        """Made on first use: most cases are deleted unread."""
        if number not in self._editors:
            parts = self._template.parts
            case = read_case(parts, self._template.cases[number], self._lines)
            outline = Outline(parts, case)
            promises = find_promises(outline, case) if self._keep_promises else []
            offer = partial(self._offer_case, number)
            self._editors[number] = Editor(
                self._shrinker.still_fails, case, outline, promises, offer
            )
        return self._editors[number]

    def _delete_cases(self, start: int, stop: int) -> bool:
        texts = list(self._texts.items())
        return self._offer(dict(texts[:start] + texts[stop:]))

    def _offer_case(self, number: int, case: Case) -> bool:
        return self._offer({**self._texts, number: self._format.print_case(case)})

    def _offer(self, texts: dict[int, bytes]) -> bool:
        self._shrinker.still_fails.check_budget()
        text = self._format.join(list(texts.values()))
        if not (
            texts and all(each.allows(text) for each in self._rivals) and self._shrinker.offer(text)
        ):
            return False
        self._texts = texts
        return True
