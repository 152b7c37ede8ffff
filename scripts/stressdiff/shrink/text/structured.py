"""Reads the input as a list of test cases, deletes whole ones and has the others edited."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial

from stressdiff.shrink.shrinker import Shrinker
from stressdiff.shrink.steps import sweep
from stressdiff.shrink.text.constraints import Constraint, infer_constraints
from stressdiff.shrink.text.editor import COARSE_PIECES, Editor
from stressdiff.shrink.text.outline import Outline
from stressdiff.shrink.text.tables import Field, Tables, is_complete, read_case, read_printer
from stressdiff.shrink.text.template import LINES, Template, match_template

MOST_RULES_TESTED = 20  # Refused candidates that are run, to find the rule that matters.


class _Rival:
    """Another likely reading, which candidates must fit too: `2 / 1 2` is an array, or a tree."""

    def __init__(self, template: Template, lines: Sequence[bytes]) -> None:
        self._template = template
        self._original: Tables | None = None
        if len(template.cases) == 1:
            self._original = case = read_case(template.parts, template.cases[0], lines)
            self._constraints = infer_constraints(Outline(template.parts, case), case)

    def allows(self, lines: list[bytes], tokens: list[list[bytes]]) -> bool:
        cases = match_template(self._template, tokens)
        if not cases or self._original is None:
            return bool(cases)
        case = read_case(self._template.parts, cases[0], lines)
        whole = is_complete(case, self._original)
        return whole and all(each.holds(case) for each in self._constraints)


class Cases:
    """With `constrained`, candidates keep the inferred constraints, and fit the rival templates."""

    def __init__(
        self,
        shrinker: Shrinker[bytes],
        template: Template,
        rivals: Sequence[Template] = (),
        *,
        constrained: bool,
    ) -> None:
        self._shrinker = shrinker
        self._template = template
        self._lines = lines = LINES.findall(shrinker.best)
        self._rivals = [_Rival(each, lines) for each in rivals]
        self._constrained = constrained
        self._printer = read_printer(template, lines)
        # The text of each case that is left, by its place in the original.
        self._texts = {
            number: b"".join(lines[spans[0].start : spans[-1].stop]).removesuffix(b"\n") + b"\n"
            for number, spans in enumerate(template.cases)
        }
        self._editors: dict[int, Editor] = {}
        self._shortest_ambiguous: bytes | None = None

    def shrink(self, *, coarse: bool = False) -> None:
        """`coarse` takes only large steps, whose number does not grow with the input."""
        before = None
        while self._shrinker.best is not before:
            before = self._shrinker.best
            pieces = COARSE_PIECES if coarse else sys.maxsize
            sweep(lambda: len(self._texts), self._delete_cases, pieces)
            for number in list(self._texts)[:pieces]:
                self._editor(number).shrink(coarse=coarse)

    def binding_rule(self) -> str:
        """A guessed rule without which a much smaller input fails too, or "" if none is found."""
        refused = [
            (self._join({**self._texts, number: self._printer.print_case(case)}), number, each)
            for number in self._texts
            for (each, _), case in self._editor(number).refused.items()
        ]
        refused.sort(key=lambda each: len(each[0]))
        for text, number, constraint in refused[:MOST_RULES_TESTED]:
            if self._is_much_smaller_failure(text):
                return self._describe(number, constraint)
        if self._shortest_ambiguous and self._is_much_smaller_failure(self._shortest_ambiguous):
            return "every likely reading of its format must still fit"
        return ""

    def _is_much_smaller_failure(self, text: bytes) -> bool:
        return 3 * len(text) <= 2 * len(self._shrinker.best) and self._shrinker.still_fails.fails(
            text
        )

    def _describe(self, number: int, constraint: Constraint) -> str:
        case = self._editor(number).case
        earlier = sum(text.count(b"\n") for each, text in self._texts.items() if each < number)
        top = 1 + self._template.has_case_count + earlier

        def name(field: Field) -> str:
            first, height = top + sum(map(len, case[: field.table])), len(case[field.table])
            lines = f"lines {first} to {first + height - 1}" if height > 1 else f"line {first}"
            if field.column is None or (height > 1 and len(case[field.table][0]) == 1):
                return f"the values on {lines}"
            return f"value {field.column + 1} on {lines}"

        return constraint.rule.format(*map(name, constraint.fields))

    def _editor(self, number: int) -> Editor:
        """Made on first use: most cases are deleted unread."""
        if number not in self._editors:
            parts = self._template.parts
            case = read_case(parts, self._template.cases[number], self._lines)
            outline = Outline(parts, case, joins_equal_counts=self._constrained)
            constraints = infer_constraints(outline, case) if self._constrained else []
            offer = partial(self._offer_case, number)
            self._editors[number] = Editor(
                self._shrinker.still_fails, case, outline, constraints, offer
            )
        return self._editors[number]

    def _delete_cases(self, start: int, stop: int) -> bool:
        texts = list(self._texts.items())
        return self._offer(dict(texts[:start] + texts[stop:]))

    def _offer_case(self, number: int, case: Tables) -> bool:
        text = self._printer.print_case(case)
        return not self._printer.ends_early(text) and self._offer({**self._texts, number: text})

    def _join(self, texts: dict[int, bytes]) -> bytes:
        return self._printer.join(list(texts.values()))

    def _offer(self, texts: dict[int, bytes]) -> bool:
        self._shrinker.still_fails.check_budget()
        text = self._join(texts)
        if not (texts and self._fits_rivals(text) and self._shrinker.offer(text)):
            return False
        self._texts = texts
        return True

    def _fits_rivals(self, text: bytes) -> bool:
        lines = LINES.findall(text) if self._rivals else []
        tokens = [line.split() for line in lines]
        if all(each.allows(lines, tokens) for each in self._rivals):
            return True
        self._shortest_ambiguous = min(self._shortest_ambiguous or text, text, key=len)
        return False
