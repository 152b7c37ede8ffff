"""Builds the replay page: one HTML file that needs nothing else."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

from stressdiff.kit.play import Play
from stressdiff.report.packing import pack_play

MOST_EXTRA_TOKENS = 20
LONGEST_TOKEN = 24
LONGEST_TEXT = 20_000
_TOKEN = r"[^ \t\n\r\f\v]+"


@dataclass(frozen=True)
class Comparison:
    expected: str
    actual: str
    wrong_step: int | None  # from 1; the page opens on it
    notes: Sequence[str] = ()  # plain sentences, such as the verdict and the suspects


def render_page(
    play: Play, title: str, input_text: str, comparison: Comparison | None = None
) -> str:
    data = pack_play(play)
    texts = {"Input": input_text}
    notes: Sequence[str] = ()
    if comparison:
        data.update(_compared(comparison))
        texts.update({"Expected output": comparison.expected, "Your output": comparison.actual})
        notes = comparison.notes
    parts = {
        "title": _escaped(title),
        "notes": "".join(f"<p>{_escaped(note)}</p>" for note in notes),
        "texts": "".join(_folded(name, text) for name, text in texts.items()),
        # With no "<" in it, nothing in the data can end the script element.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "style": _asset("page.css"),
        "script": _asset("page_boards.js") + _asset("page.js"),
    }
    # One pass, so that a placeholder in the user's text stays text.
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], _asset("page.html"))


def _compared(comparison: Comparison) -> dict[str, object]:
    expected = re.findall(_TOKEN, comparison.expected)
    found = islice(re.finditer(_TOKEN, comparison.actual), len(expected) + MOST_EXTRA_TOKENS)
    actual = [match[0] for match in found]
    pairs = enumerate(zip_longest(expected, actual))
    return {
        "expected": [_visible(token, LONGEST_TOKEN) for token in expected],
        "actual": [_visible(token, LONGEST_TOKEN) for token in actual],
        "differing": [index for index, (right, given) in pairs if right != given],
        "wrongStep": comparison.wrong_step,
    }


def _folded(name: str, text: str) -> str:
    # HTML drops a newline right after <pre>; this one protects the text's own.
    body = f"<pre>\n{_escaped(text)}</pre>" if text else '<p class="faint">(empty)</p>'
    unfolded = " open" if name == "Input" and text.count("\n") <= 8 else ""
    return f"<details{unfolded}><summary>{name}</summary>{body}</details>"


def _escaped(text: str) -> str:
    return html.escape(_visible(text.replace("\r\n", "\n"), LONGEST_TEXT))


def _visible(text: str, longest: int) -> str:
    """Cuts the text, and spells out the characters that would not show."""
    shown = "".join(
        char if char.isprintable() or char in "\n\t" else ascii(char)[1:-1]
        for char in text[:longest]
    )
    return shown if len(text) <= longest else f"{shown}... ({len(text) - longest:,} more)"


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
