"""Build products, in folders named by everything that went into them."""

from __future__ import annotations

import contextlib
import errno
import hashlib
import os
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from stressdiff.workspace import Workspace, remove_tree

KEPT_ENTRIES = 300
KEPT_AT_LEAST_S = 24 * 3600  # so that pruning takes nothing from a run under way
_STAGING = "staging-"


def cache_folder() -> Path:
    if os.environ.get("STRESSDIFF_CACHE"):
        return Path(os.environ["STRESSDIFF_CACHE"]).absolute()
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(base, "stressdiff").absolute()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:24]


def _contents(files: Sequence[str]) -> str:
    try:
        return digest(*(Path(file).read_bytes() for file in files))
    except OSError:
        return digest(os.urandom(16))  # What cannot be checked is never reused.


# Fills a folder, and returns the other files that it read, such as headers.
Build = Callable[[Path], Sequence[str]]


class Cache:
    """An entry appears by one rename, so two runs at once never see half of one."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = cache_folder() / "builds"
        self._workspace = workspace
        self._ready: dict[str, Path] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._lock = threading.Lock()

    def get(self, inputs: Sequence[object], build: Build) -> Path:
        key = digest(*inputs)
        with self._lock:
            lock = self._locks[key]
        with lock:
            if key not in self._ready:
                self._ready[key] = self._find(key) or self._build(key, build)
            return self._ready[key]

    def _find(self, key: str) -> Path | None:
        """`KEY.inputs` lists the files that the last build read; their content names the entry."""
        try:
            listed = os.fsdecode((self._folder / f"{key}.inputs").read_bytes())
            entry = self._folder / f"{key}-{_contents(listed.split(chr(0)) if listed else [])}"
            os.utime(entry)
            os.utime(self._folder / f"{key}.inputs")
        except OSError:
            return None
        return entry

    def _build(self, key: str, build: Build) -> Path:
        """Builds in the workspace, where it can stay if the cache is full or unwritable."""
        built = self._workspace.new_folder()
        started = time.time()
        files = build(built)
        contents = _contents(files)
        with contextlib.suppress(OSError):
            if all(not started <= os.stat(file).st_mtime <= time.time() for file in files):
                self._store(built, key, contents, files)
        return built

    def _store(self, built: Path, key: str, contents: str, files: Sequence[str]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=self._folder))
        try:
            shutil.copytree(built, staging / "entry")
            (staging / "inputs").write_bytes(os.fsencode("\0".join(files)))
            try:
                (staging / "entry").rename(self._folder / f"{key}-{contents}")
            except OSError as error:
                if error.errno not in (errno.EEXIST, errno.ENOTEMPTY):  # Another run was first.
                    raise
            (staging / "inputs").replace(self._folder / f"{key}.inputs")
        finally:
            remove_tree(staging)
        self._prune()

    def _prune(self) -> None:
        by_age = sorted((path.stat().st_mtime, path) for path in self._folder.iterdir())
        for used, path in by_age[: -2 * KEPT_ENTRIES]:
            if time.time() - used < KEPT_AT_LEAST_S:
                return
            if path.is_dir():
                remove_tree(path.rename(path.with_name(_STAGING + path.name)))
            else:
                path.unlink()
