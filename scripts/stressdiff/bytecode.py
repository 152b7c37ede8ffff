"""Keeps our own modules' bytecode in the cache, when Python may not keep it beside them.

That is so in a read-only checkout and under PYTHONDONTWRITEBYTECODE, which containers often set.
Compiling the modules anew in every process would take longer than finding most counterexamples.
The programs under test load this too, so it imports little, and suits Python 3.8.
"""

from __future__ import annotations

import marshal
import os
import sys
from binascii import crc32
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_BUNDLED_IN_CHECKOUT = os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), "gen")


def cache_path() -> str:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("STRESSDIFF_CACHE") or os.path.join(base, "stressdiff")


def keep_in_cache_if_needed() -> None:
    # A relative path would lead somewhere else from a program's scratch folder.
    if (sys.dont_write_bytecode or not os.access(_PACKAGE, os.W_OK)) and os.path.isabs(
        cache_path()
    ):
        sys.path_hooks.insert(0, _finder)
        sys.path_importer_cache.pop(_PACKAGE, None)


def _finder(folder: str) -> FileFinder:
    if not (folder + os.sep).startswith((_PACKAGE + os.sep, _BUNDLED_IN_CHECKOUT + os.sep)):
        raise ImportError("it is not one of our folders")
    return FileFinder(folder, (_Loader, [".py"]))


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
        name = "-".join(self.path.replace(_PACKAGE, "").split(os.sep)[-3:])
        file = os.path.join(cache_path(), "bytecode", sys.implementation.cache_tag, f"{name}c")

        def checksum(bytecode: bytes) -> bytes:
            """One check finds an edited source, a moved one and a damaged file."""
            made_from = os.fsencode(f"{self.path} {sys.version} {sys.flags.optimize}") + source
            return crc32(bytecode, crc32(made_from)).to_bytes(4, "little")

        try:
            stored = self.get_data(file)
        except OSError:
            stored = b""
        if stored[:4] == checksum(stored[4:]):
            code: CodeType = marshal.loads(stored[4:])
            return code
        code = self.source_to_code(source, self.path)
        bytecode = marshal.dumps(code)
        self.set_data(file, checksum(bytecode) + bytecode)  # It gives up quietly if it cannot.
        return code
