"""Finding compilers and running them."""

from __future__ import annotations

import contextlib
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from stressdiff.build.cache import Cache
from stressdiff.model import CannotJudge
from stressdiff.text import as_text, excerpt, short_path
from stressdiff.workspace import Workspace

HOSTS = Path(__file__).resolve().parent.parent / "hosts"
NATIVE = HOSTS.with_name("native")
FORK_SERVER = "fork_server snapshot"
_WORKER_PARTS = (
    f"worker job compare dialogue server cores meter scratch bytes processes {FORK_SERVER}"
)


class BuildFailed(CannotJudge):
    def __init__(self, source: Path, messages: str, how: str = "") -> None:
        shown = excerpt(messages.replace(str(source), short_path(source)), 30, 3)
        super().__init__(f"{short_path(source)} does not compile{how}:\n{shown}")
        self.source = source
        self.messages = messages


@dataclass(frozen=True)
class Options:
    """How one program is to be built."""

    flags: tuple[str, ...] = ()
    python: str | None = None
    memory_mb: int = 4096
    stack_mb: int = 256
    is_solution: bool = False
    # The rest is for variants of a program, such as one that records draws or coverage.
    text: str | None = None  # built in place of the file's own text, under the file's name
    # For C and C++:
    # Each makes more objects to link in, while the main source is being compiled.
    extra_builds: tuple[Callable[[], Sequence[Path]], ...] = ()
    # Flags for the main source that change only the code made from it, and not how its headers
    # are read. Unlike `flags`, they leave the plain build's precompiled header in use.
    code_flags: tuple[str, ...] = ()
    checked: bool = False  # It is to run under a memory checker.
    standard: str = ""  # the plain build's `description`, so that no other standard is tried


def has_linux_mechanisms() -> bool:
    return sys.platform == "linux" and not os.environ.get("STRESSDIFF_POSIX")


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores, math.ceil(int(quota) / int(period)))
    except (OSError, ValueError):
        return cores


def words_of(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise CannotJudge(f"cannot read ${variable}: {error}") from None


def find_tool(names: Sequence[str], purpose: str, package: str, variable: str = "") -> list[str]:
    """The command for the first name on PATH, unless an environment variable names another."""
    chosen = words_of(variable)
    for name in chosen[:1] or names:
        path = shutil.which(name)
        if path:
            return [os.path.abspath(path), *chosen[1:]]
    missing = f"{chosen[0]} (from ${variable})" if chosen else names[0]
    raise CannotJudge(
        f"{missing} was not found, and is needed {purpose}. "
        f"Install it, for example with: sudo apt install {package}"
    )


def find_c_compiler() -> list[str]:
    return find_tool(("cc", "gcc", "clang"), "as the C compiler", "gcc", "CC")


def identity(command: Sequence[str]) -> object:
    """Changes when the tool is upgraded or replaced, and costs no process to learn."""
    programs = [os.path.realpath(path) for path in map(shutil.which, command) if path]
    stamps = [(path, os.path.getsize(path), os.path.getmtime(path)) for path in programs]
    return list(command), stamps


def read_make_rule(rule: Path) -> list[str]:
    """The absolute paths of the files that the first target in a compiler's .d file depends on."""
    text = os.fsdecode(rule.read_bytes()).replace("\\\n", " ").replace("$$", "$")
    words = re.findall(r"(?:\\[ \t#]|[^ \t])+", text.partition("\n")[0].partition(": ")[2])
    return [absolute(re.sub(r"\\([ \t#])", r"\1", word)) for word in words]


def absolute(path: str) -> str:
    """Without "..", which compilers put in their own folders' names. Other links are kept."""
    climb, dots, rest = path.rpartition("../")
    return os.path.abspath(os.path.join(os.path.realpath(climb + dots), rest) if dots else path)


class Tools:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.cache = Cache(workspace)
        self._compiling: set[int] = set()
        self.precompiling: dict[str, threading.Thread] = {}  # by the header that each makes
        self._native_sources = [path.read_bytes() for path in sorted(NATIVE.glob("*.[ch]"))]
        self.guard = self.build_native("guard processes")

    @cached_property
    def worker(self) -> Path:
        return self.build_native(_WORKER_PARTS)

    def build_native(self, parts: str, *flags: str) -> Path:
        """One of our own C programs, from the files of native/ with these names."""
        compiler, sources = find_c_compiler(), [NATIVE / f"{name}.c" for name in parts.split()]
        portable = [] if has_linux_mechanisms() else ["-DSTRESSDIFF_POSIX"]
        command = [*compiler, "-O1", *portable, *flags]

        def build(folder: Path) -> Sequence[str]:
            # Not under the guard, which this may be building; it is over in a moment.
            result = subprocess.run(
                [*command, *sources, "-o", folder / "host"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env={**os.environ, "TMPDIR": str(self.workspace.root)},
            )
            if result.returncode:
                messages = excerpt(as_text(result.stderr), 10, 3)
                raise CannotJudge(
                    f"{compiler[0]} cannot build stressdiff's own {sources[0].name}:\n{messages}"
                )
            return []

        return self.cache.get((parts, identity(command), self._native_sources), build) / "host"

    def compile(
        self,
        source: Path,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
    ) -> str:
        """Returns the compiler's warnings."""
        variables = {"TMPDIR": str(self.workspace.root), **(environment or {})}
        words = list(map(str, command))
        process = self.workspace.start(self.guard, words, folder or Path.cwd(), variables)
        messages = as_text(process.messages.read())
        status = process.wait()
        self.workspace.end(process)
        if status:
            raise BuildFailed(source, messages)
        return messages

    def ask(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> str:
        """All that a tool prints in answer to a quick question, such as its version."""
        variables = {**os.environ, **(environment or {})}
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=variables)
        return os.fsdecode(done.stdout + done.stderr)

    @contextlib.contextmanager
    def occupying_a_core(self) -> Iterator[None]:
        self._compiling.add(threading.get_ident())
        try:
            yield
        finally:
            self._compiling.remove(threading.get_ident())

    def has_idle_core(self) -> bool:
        return len(self._compiling) < usable_cores()

    def in_background(self, work: Callable[[], object]) -> threading.Thread:
        """Fills the cache ahead of need. Whoever needs the result meets any failure again."""

        def attempt() -> None:
            try:
                work()
            except Exception as error:
                if not (self.workspace.closed or isinstance(error, (CannotJudge, OSError))):
                    raise

        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        return thread

    def finish(self, say: Callable[[str], None]) -> None:
        """Call after the report, so that the user reads it while the last work ends."""
        for thread in list(self.precompiling.values()):
            if thread.is_alive():
                say("precompiling the standard headers, once, for later runs (Ctrl-C skips it)")
                thread.join()
        self.cache.trim()
