"""Finds modules beside a Python script that have the name of a standard module.

`python3 script.py` imports such a neighbour. A judge has only the script, and so imports the
standard module, as we do. The user should know that the two differ.
"""

from __future__ import annotations

import ast
import contextlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from stressdiff.hosts.check_script import imported_modules
from stressdiff.text import decode_file, short_path


def warnings_for(script: Path, imports: Iterable[str]) -> Iterator[str]:
    """Follows the script's imports, and those of the neighbours that it does import."""
    seen = {""}
    waiting = list(imports)
    while waiting:
        name = waiting.pop(0).partition(".")[0]
        if name in seen:
            continue
        seen.add(name)
        files = (script.parent / name / "__init__.py", script.parent / f"{name}.py")
        neighbour = next((file for file in files if file.is_file() and file != script), None)
        if neighbour and _is_standard(name):
            yield (
                f"{short_path(script)} gets the standard library's {name}, as on a judge, and not "
                f"{short_path(neighbour)}. If that file is the one you mean, rename it"
            )
        elif neighbour:
            with contextlib.suppress(OSError, SyntaxError, ValueError):  # The run will show it.
                waiting += imported_modules(ast.parse(decode_file(neighbour.read_bytes())))


def _is_standard(name: str) -> bool:
    folders = [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED") or ""]
    found = PathFinder.find_spec(name, list(filter(None, folders)))
    return name in sys.builtin_module_names or bool(found)
