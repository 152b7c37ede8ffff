"""Saved findings: NAME.in and NAME.out, as `oj test` reads them, and the rest under NAME/."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from stressdiff.findings import Finding
from stressdiff.model import Origin, Verdict

FORMAT = 1
ORIGINAL = "original.txt"
ACTUAL = "actual.txt"
_RECORD = "record.json"


class Makers(NamedTuple):
    """The programs behind a finding. The digests tell one problem's cases from another's."""

    problem: str
    solution: str
    generator_sha256: str | None
    reference_sha256: str | None


class Saved(NamedTuple):
    path: Path
    origin: Origin
    makers: Makers | None  # None for an input that was put there by hand
    validity_checked: bool = True
    memory_error: bool = False

    @property
    def original_path(self) -> Path:
        original = self.path.with_suffix("") / ORIGINAL
        return original if original.is_file() else self.path


def program_digest(path: Path | None, arguments: Sequence[str] = ()) -> str | None:
    if not path:
        return None
    return hashlib.sha256(b"\0".join([path.read_bytes(), *map(os.fsencode, arguments)])).hexdigest()


class Store:
    def __init__(self, folder: Path, makers: Makers, *, has_reference: bool) -> None:
        self.folder = folder
        self.makers = makers
        self._has_reference = has_reference
        self._superseded: Path | None = None

    def saved_cases(self) -> list[Saved]:
        """This solution's own first, the smallest first."""
        cases = []
        with contextlib.suppress(OSError):
            for path in self.folder.glob("*.in"):
                with contextlib.suppress(OSError):  # Another run may have replaced it just now.
                    saved = read_saved(path)
                    cases.append((not self.is_own(saved), path.stat().st_size, path, saved))
        return [case[-1] for case in sorted(cases)]

    def is_own(self, saved: Saved) -> bool:
        return bool(saved.makers and saved.makers.solution == self.makers.solution)

    def save(self, finding: Finding) -> Path:
        """Replaces what this store saved before. NAME.in comes last, so it is never alone."""
        failure = finding.failure
        mark = hashlib.sha256(os.fsencode(self.makers.solution) + b"\0" + failure.input)
        rest = self.folder / f"{failure.verdict.value}-{mark.hexdigest()[:8]}"
        path = rest.with_suffix(".in")
        is_new = not path.exists()
        record = {
            "format": FORMAT,
            **self.makers._asdict(),
            "verdict": failure.verdict.value,
            "profile": finding.origin.profile,
            "seed": finding.origin.seed if finding.replayable else None,
            "original_input": ORIGINAL,
            "validity_checked": finding.validity_checked,
        }
        try:
            if finding.origin.file != path:  # Run again, a saved case keeps its history.
                write_atomically(rest / ORIGINAL, finding.original)
                write_atomically(rest / _RECORD, json.dumps(record, indent=2).encode() + b"\n")
            write_atomically(rest / ACTUAL, failure.run.stdout)
            if self._has_reference:
                write_atomically(rest.with_suffix(".out"), failure.expected)
            write_atomically(path, failure.input)
        except OSError:
            if is_new:
                _remove(path)
            raise
        if self._superseded != path:
            if self._superseded:
                _remove(self._superseded)
            self._superseded = path if is_new else None
        return path


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink(missing_ok=True)
        path.with_suffix(".out").unlink(missing_ok=True)
    shutil.rmtree(path.with_suffix(""), ignore_errors=True)


def read_saved(path: Path) -> Saved:
    try:
        record: dict[str, Any] = json.loads((path.with_suffix("") / _RECORD).read_bytes())
        makers = Makers(*(record[name] for name in Makers._fields))
        origin = Origin(record["seed"], record["profile"], path)
        return Saved(
            path,
            origin,
            makers,
            record["validity_checked"],
            record["verdict"] == Verdict.MEMORY_ERROR.value,
        )
    except (OSError, ValueError, KeyError, TypeError):
        return Saved(path, Origin(file=path), None)
