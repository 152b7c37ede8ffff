"""Between users' bytes and text that is safe to show."""

from __future__ import annotations

import codecs
import os
import re
import shlex
from pathlib import Path

from stressdiff.model import CannotJudge

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Controls but tab and newline, marks that reorder text, and the stand-ins for undecodable bytes.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\udc80-\udcff]")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff\x1a]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


def decode_file(data: bytes) -> str:
    """Reads a file as editors save it, Korean Windows included. Line ends become newlines."""
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    if not marked and data[:64].count(0) * 3 > len(data[:64]):
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in (*marked, "utf-8-sig", "cp949"):
        try:
            text = data.decode(encoding)
            break
        except UnicodeDecodeError:
            continue
    else:
        text = data.decode("latin-1")
    return re.sub(r"\r+\n?", "\n", text)


def decode_pasted(data: bytes) -> str:
    """As `decode_file`, less what web pages and chat programs slip into copied text."""
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", decode_file(data)))


def as_text(data: bytes) -> str:
    return data.decode("utf-8", "backslashreplace")


def printable(text: str) -> str:
    return _UNSAFE.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    point = ord(match[0])
    return f"\\x{point & 0xFF:02x}" if point < 0x100 or point >= 0xDC80 else f"\\u{point:04x}"


def quote(word: str) -> str:
    """For a shell, with no raw control byte."""
    if not _UNSAFE.search(word) and "\n" not in word:
        return shlex.quote(word)
    safe = (
        chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\x{byte:02x}"
        for byte in os.fsencode(word)
    )
    return f"$'{''.join(safe)}'"


def short_path(path: Path) -> str:
    """Relative to the working folder, if it lies there."""
    path = path.absolute()
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else str(path)


def excerpt(text: str, head: int, tail: int, width: int = 200) -> str:
    """At most the first and last few lines, each cut to a width."""
    lines = text.strip("\n").split("\n")
    if len(lines) > head + tail + 1:
        left_out = f"... {len(lines) - head - tail:,} more lines"
        lines = [*lines[:head], left_out, *lines[len(lines) - tail :]]
    return "\n".join(line if len(line) <= width else line[: width - 3] + "..." for line in lines)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def read_file(path: Path | None, what: str, largest_bytes: int) -> bytes:
    """With no path, reads stdin."""
    name = f"{what} {short_path(path)}" if path else what
    try:
        with open(path or 0, "rb", closefd=bool(path)) as file:
            data = file.read(largest_bytes + 1)
    except OSError as error:
        raise CannotJudge(f"cannot read {name}: {error.strerror}") from None
    if len(data) > largest_bytes:
        raise CannotJudge(f"{name} is over the limit of {largest_bytes >> 20} MB")
    return data
