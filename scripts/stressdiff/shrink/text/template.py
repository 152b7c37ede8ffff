"""Works out an input's format: which numbers count which lines, tokens and characters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Union

LINES = re.compile(rb"[^\n]*\n|[^\n]+")
INTEGER = re.compile(rb"0|-?[1-9]\d{0,18}")

MOST_PARTS = 12  # Of one test case.
MOST_STEPS = 1000  # Of the search for a reading.
MOST_RIVALS = 20
RIVAL_MARGIN = 1.9  # A reading whose price is within this of the best is nearly as likely.
LONGEST_HEADER_RUN = 5  # More lines of one width than this are records.
WIDEST_HEADER = 8
FEW_SYMBOLS = 10  # So few different values are an alphabet, and not a range.
END_WORDS = (b"end", b"eof", b"eoi", b"endofinput", b"quit", b"stop", b"#", b"*", b".", b"$")
# A number n may count n, n - 1, 2n or n + 1 things. The rarer the relation, the higher its price.
RELATIONS = {(1, 0): 0, (1, -1): 0.6, (2, 0): 0.6, (1, 1): 1.2}

FREE = "free"  # Any length will do: nothing counts it.
OWN = "own"  # Each line starts with the number of tokens that follow.


class Counted(NamedTuple):
    """A length of `scale * n + offset`, where n is a token in one of the case's headers."""

    part: int
    column: int
    scale: int
    offset: int


Length = Union[Counted, str, None]


class Part(NamedTuple):
    """Some lines. With no `rows` it is one line; with no `columns` either, a header."""

    rows: Length = None
    columns: Length = None
    characters: bool = False
    width: int = 0  # Of a header, or of records that are all as wide.

    @property
    def is_header(self) -> bool:
        return self.rows is None and self.columns is None


class Template(NamedTuple):
    parts: tuple[Part, ...]
    cases: list[list[range]]  # The lines of each part of each case.
    has_case_count: bool
    # The last line is in no case. With no count, there are as many cases as come before it.
    has_end_marker: bool = False


def find_templates(lines: Sequence[list[bytes]]) -> list[Template]:
    """The reading of all the lines that leaves the least to coincidence, then its close rivals."""
    if len(lines) < 3 or not _may_be_end_marker(lines):
        return _search(lines, marked=False)
    marked = _search(lines[:-1], marked=True)
    if marked and not _is_number(lines[-1][0]):
        return marked
    # The last line may also be data, if something counts it.
    whole = [each for each in _search(lines, marked=False) if each.parts[-1].rows != FREE]
    many_cases = marked and len(marked[0].cases) > 1 and len(marked[0].parts) > 1
    return whole if whole and not (many_cases and whole[0].parts[-1].is_header) else marked


def _may_be_end_marker(lines: Sequence[list[bytes]]) -> bool:
    """Zeros, a -1, a usual word such as END, or the only word among lines of numbers."""
    last = lines[-1]
    if len(set(last)) != 1:
        return False
    if _is_number(last[0]):
        return last[0] in (b"0", b"-1", b"0.0")
    is_only_word = len(lines) > WIDEST_HEADER and all(all(map(_is_number, n)) for n in lines[:-1])
    return last not in lines[:-1] and (last[0].lower() in END_WORDS or is_only_word)


def _search(lines: Sequence[list[bytes]], marked: bool) -> list[Template]:
    reader = _Reader(lines, marked)
    queue = [_Guess(0, 0, (), [], None)]
    if len(lines) > 2 and (repeats := _case_count(lines)):
        queue.append(_Guess(1, 1, (), [], repeats))
    templates: list[Template] = []
    limit, ties = float("inf"), count(2)
    cheapest: dict[object, float] = {}
    for _ in range(MOST_STEPS):
        if not queue or queue[0].cost > limit or len(templates) > MOST_RIVALS:
            break
        cost, _, parts, spans, repeats = heappop(queue)
        if parts and (cases := reader.read_cases(parts, repeats)):
            templates.append(Template(parts, cases, repeats is not None, marked))
            limit = min(limit, cost + RIVAL_MARGIN)
            continue
        start = spans[-1].stop if spans else int(repeats is not None)
        state = repeats, start, *(span for part, span in zip(parts, spans) if part.is_header)
        hopeless = not repeats and cost > cheapest.setdefault(state, cost) + RIVAL_MARGIN
        if start < len(lines) and len(parts) < MOST_PARTS and not hopeless:
            for price, part, span in reader.next_parts(parts, spans, start):
                guess = _Guess(cost + price, next(ties), (*parts, part), [*spans, span], repeats)
                heappush(queue, guess)
    return templates


def match_template(template: Template, lines: Sequence[list[bytes]]) -> list[list[range]] | None:
    """The cases of another input, if it has the same format."""
    repeats = _case_count(lines) if template.has_case_count else None
    if template.has_case_count and not repeats:
        return None
    marked = template.has_end_marker
    return _Reader(lines[:-1] if marked else lines, marked).read_cases(template.parts, repeats)


def _case_count(lines: Sequence[list[bytes]]) -> int | None:
    line = lines[0]
    return int(line[0]) if len(line) == 1 and re.fullmatch(rb"[1-9]\d{0,8}", line[0]) else None


class _Guess(NamedTuple):
    """How the first case begins. Each guess is tried on the other cases as it stands."""

    cost: float
    tie: int
    parts: tuple[Part, ...]
    spans: list[range]
    repeats: int | None


class _Reader:
    def __init__(self, lines: Sequence[list[bytes]], marked: bool) -> None:
        self._lines = lines
        self._marked = marked
        # Where each line's run of lines with as many tokens ends.
        self._run_ends = list(range(1, len(lines) + 1))
        for at in reversed(range(len(lines) - 1)):
            if len(lines[at]) == len(lines[at + 1]):
                self._run_ends[at] = self._run_ends[at + 1]

    def next_parts(
        self, parts: tuple[Part, ...], spans: list[range], start: int
    ) -> Iterator[tuple[float, Part, range]]:
        """The parts that fit here. The price of each is how much it leaves to coincidence."""
        for price, part in self._options(parts, spans, start):
            span = self._read(part, spans, start)
            if not span:
                continue
            price += 1 + 1 / (1 + len(span))  # A short part may match a number by chance.
            width, run = len(self._lines[start]), self._run_ends[start] - start
            if part.is_header:
                # Past the top of a case, one line of many alike is more likely a record.
                yield price + 3 * (bool(parts) and run > LONGEST_HEADER_RUN), part, span
            elif part.columns is None:
                price += 0.5 * max(0, width - 3)
                if run >= len(span):
                    yield price, part._replace(width=width), span
                # Queries may differ in width, if not in this case then in a later one.
                if run < len(span) or (spans and spans[0].start):
                    yield price + 3 + 3 * (not self._are_queries(span)), part, span
            else:
                yield price, part, span

    def _options(
        self, parts: tuple[Part, ...], spans: list[range], start: int
    ) -> Iterator[tuple[float, Part]]:
        line = self._lines[start]
        lengths = self._lengths(parts, spans)
        shapes: list[tuple[float, Length, bool]] = []
        for price, length, size in lengths:
            if size == len(line):
                shapes.append((price + 1.2 * (size == 1), length, False))
            if len(line) == 1 and size == len(line[0]):
                shapes.append((price + 2 * _is_short_number(line[0]), length, True))
        # A string whose length is given is unlikely to be just a word.
        word_price = 3 if any(is_string and price < 0.5 for price, _, is_string in shapes) else 0.8
        if len(line) > 1 and line[0] == b"%d" % (len(line) - 1):
            shapes.append((0.5 + 2 * (len(line) <= 3), OWN, False))
        if len(line) == 1 and not _is_number(line[0]):
            shapes.append((word_price, FREE, True))
        if len(line) > WIDEST_HEADER and not lengths:
            shapes.append((3, FREE, False))
        for price, columns, characters in shapes:
            yield price, Part(None, columns, characters)
        heights: list[tuple[float, Length]] = [(price, length) for price, length, _ in lengths]
        if start == 0 and self._is_plain_list():
            heights = [(3 if self._marked else 6, FREE)]
        for row_price, rows in heights:
            for price, columns, characters in [(word_price + 0.2, None, False), *shapes]:
                yield row_price + price, Part(rows, columns, characters)
        if len(line) <= WIDEST_HEADER:
            yield 1 + 0.5 * len(line), Part(width=len(line))

    def _is_plain_list(self) -> bool:
        """Many lines of one width, that end at a marker or else have no count near the top."""
        lines = self._lines
        if len(lines) != self._run_ends[0] or len(lines) <= (1 if self._marked else WIDEST_HEADER):
            return False
        top = enumerate(lines[: min(MOST_PARTS, len(lines) // 2)])
        return self._marked or not any(line == [b"%d" % (len(lines) - 1 - at)] for at, line in top)

    def _lengths(
        self, parts: tuple[Part, ...], spans: list[range]
    ) -> list[tuple[float, Counted, int]]:
        """The lengths that the headers so far could give, with a price and a size for each."""
        lengths = [
            (price, length, self._length(length, spans))
            for (scale, offset), price in RELATIONS.items()
            for at in reversed(range(len(parts)))
            if parts[at].is_header
            for length in (Counted(at, n, scale, offset) for n in range(parts[at].width))
        ]
        if spans and spans[0].start:  # Later cases may tell apart numbers that are equal here.
            return lengths
        return list({size: (price, length, size) for price, length, size in lengths[::-1]}.values())

    def read_cases(self, parts: tuple[Part, ...], repeats: int | None) -> list[list[range]] | None:
        cases: list[list[range]] = []
        start = int(repeats is not None)
        # Lines that are all alike are one list, which is read with FREE rows, and not many cases.
        open_ended = self._marked and not repeats and not all(part.is_header for part in parts)
        while len(cases) < (repeats or 1) or (open_ended and start < len(self._lines)):
            spans: list[range] = []
            for part in parts:
                span = self._read(part, spans, start)
                if span is None:
                    return None
                spans.append(span)
                start = span.stop
            if start == spans[0].start:
                return None
            cases.append(spans)
        return cases if start == len(self._lines) else None

    def _read(self, part: Part, spans: list[range], start: int) -> range | None:
        """The lines of this part, if those at `start` have its shape."""
        height = 1
        if isinstance(part.rows, Counted):
            height = self._length(part.rows, spans)
        elif part.rows == FREE:
            height = len(self._lines) - start
        if not 0 <= height <= len(self._lines) - start:
            return None
        lines = (self._lines[at] for at in range(start, start + height))
        if part.is_header or part.width:
            fits = self._have_width(start, height, part.width)
        elif part.columns == OWN:
            fits = all(line and line[0] == b"%d" % (len(line) - 1) for line in lines)
        elif isinstance(part.columns, Counted):
            width = self._length(part.columns, spans)
            if part.characters:
                fits = all(len(line) == 1 and len(line[0]) == width for line in lines)
            else:
                fits = self._have_width(start, height, width)
        elif part.characters:
            # A few words that repeat are commands, which must be spelt in full.
            words = {tuple(line) for line in lines}
            fits = set(map(len, words)) == {1} and (not part.rows or len(words) > FEW_SYMBOLS)
        else:
            fits = True
        return range(start, start + height) if fits else None

    def _are_queries(self, span: range) -> bool:
        """Lines of several widths are likely only if their first token decides the width."""
        shapes = {(*self._lines[at][:1], len(self._lines[at])) for at in span[:100]}
        return len({shape[:-1] for shape in shapes}) == len(shapes) <= FEW_SYMBOLS

    def _have_width(self, start: int, height: int, width: int) -> bool:
        if not height:
            return True
        return len(self._lines[start]) == width and self._run_ends[start] >= start + height

    def _length(self, length: Counted, spans: list[range]) -> int:
        token = self._lines[spans[length.part].start][length.column]
        return length.scale * int(token) + length.offset if INTEGER.fullmatch(token) else -1


def _is_number(token: bytes) -> bool:
    return bool(INTEGER.fullmatch(token) or re.fullmatch(rb"-?\d+\.\d+", token))


def _is_short_number(token: bytes) -> bool:
    """`4` then `1011` is a string of bits, but `2` then `37` is more likely two numbers."""
    return bool(INTEGER.fullmatch(token)) and (
        len(token) < 3 or (len(token) < 11 and max(token) > ord("1"))
    )
