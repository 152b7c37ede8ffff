"""What a source file's text shows about the files that it opens."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//.*|/\*[\s\S]*?\*/")
_STRING_OR_HASH_COMMENT = re.compile(rf"""#.*|'''[\s\S]*?'''|\"\"\"[\s\S]*?\"\"\"|({_STRING})""")
_OPENS = re.compile(
    r"(?P<call>\b(?:f?open(?:_s)?|freopen(?:_s)?|[io]?fstream\s+\w+|File\w*|Print(?:Stream|Writer)"
    r"|Paths\.get|Path(?:\.of)?|\w+FileSync|create\w+Stream))"
    rf"\s*[({{][^;\n]*?(?P<name>{_STRING})(?P<rest>[^;\n]*)"
)
_WRITES = re.compile(r"""["'][wa][bt+]*["']|ofstream|Output|Writer|PrintStream|[wW]rite""")
_MOVES_STDOUT = re.compile(
    r"""freopen\w*\s*\((?![^;]*"/dev/)[^;]*stdout|sys\.stdout\s*=\s*open\(\s*r?["'](?!/dev/)"""
    r"""|System\.setOut\s*\([^;]*\""""
)


class OpenedFile(NamedTuple):
    name: str
    for_writing: bool


def without_comments(text: str, *, hashes: bool) -> str:
    pattern = _STRING_OR_HASH_COMMENT if hashes else _STRING_OR_COMMENT
    return pattern.sub(lambda match: match[1] or "", text)


def opened_files(code: str) -> Iterator[OpenedFile]:
    for match in _OPENS.finditer(code):
        name = match["name"][1:-1].replace("\\\\", "\\")
        if re.search(r"[./\\]", name) and not name.lstrip("./").startswith("dev/"):
            yield OpenedFile(name, bool(_WRITES.search(match["call"] + match["rest"])))


def may_redirect_stdout(code: str) -> bool:
    return bool(_MOVES_STDOUT.search(code))
