"""Reads the inputs and answers that users have saved or pasted."""

from __future__ import annotations

import re
import sys
from pathlib import Path

from stressdiff.kit.tokens import InvalidInput
from stressdiff.model import MEGABYTE, CannotJudge
from stressdiff.problem import Problem
from stressdiff.settings import LARGEST_INPUT_BYTES
from stressdiff.text import decode_pasted, read_file, short_path

# A definition reads its input in Python, a few megabytes a second.
LARGEST_PARSED_BYTES = 16 * MEGABYTE


def read_input(file: Path | None, problem: Problem) -> bytes:
    """With no file, from stdin. A problem with a definition gets its exact layout.

    In any other, empty lines and trailing spaces may be part of the input, so they stay.
    """
    if not file and sys.stdin.isatty():
        print("Paste the input, then press Enter and Ctrl-D.", file=sys.stderr)
    largest = LARGEST_PARSED_BYTES if problem.validates else LARGEST_INPUT_BYTES
    data = read_file(file, "the input", largest)
    name = short_path(file) if file else "the input"
    if not problem.validates:
        if not (text := decode_pasted(data)):
            raise CannotJudge(f"{name} is empty")
        return text.encode()
    try:
        return problem.tidy(data)
    except InvalidInput as error:
        raise CannotJudge(f"{name} is not a valid input for {problem.name}: {error}") from None


def read_answer(file: Path) -> bytes:
    return decode_pasted(read_file(file, "the answer", LARGEST_INPUT_BYTES)).encode()


def trimmed(text: bytes) -> bytes:
    """As most judges lay out an input: single spaces, no empty line, and a newline at the end."""
    lines = (re.sub(rb"[ \t]+", b" ", line).strip() for line in text.splitlines())
    return b"".join(line + b"\n" for line in lines if line)
