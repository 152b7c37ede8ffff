"""Cheap tracebacks for warm runs, where a shrink may crash the script thousands of times.

From 3.13 on, CPython prints them with the `traceback` module, whose imports take as long as dozens
of cases and are lost with each fork. Where that import fails it uses its printer in C, which lacks
only the carets and suggestions. The fresh run that confirms a failure has those.
"""

from __future__ import annotations

import sys


def print_them_in_c() -> None:
    if sys.implementation.name != "cpython" or sys.version_info < (3, 13):
        return
    for owner in filter(None, (sys, sys.modules.get("threading"))):
        _hide_traceback_module_from_hook(vars(owner))


def _hide_traceback_module_from_hook(owner: dict[str, object]) -> None:
    usual = owner["excepthook"]
    assert callable(usual)

    def hook(*details: object) -> None:
        loaded = sys.modules.get("traceback")
        sys.modules["traceback"] = None  # type: ignore[assignment]  # None makes an import fail
        try:
            usual(*details)
        finally:
            sys.modules.pop("traceback", None)
            if loaded:
                sys.modules["traceback"] = loaded

    owner["excepthook"] = hook
