"""Finding compilers and running them."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stressdiff.build.cache import Cache
from stressdiff.model import CannotJudge
from stressdiff.text import as_text, excerpt, short_path
from stressdiff.workspace import Workspace

HOSTS = Path(__file__).resolve().parent.parent / "hosts"


class BuildFailed(CannotJudge):
    def __init__(self, source: Path, messages: str) -> None:
        shown = excerpt(messages.replace(str(source), short_path(source)), 30, 3)
        super().__init__(f"{short_path(source)} does not compile:\n{shown}")
        self.messages = messages


@dataclass(frozen=True)
class Options:
    """How one program is to be built."""

    flags: tuple[str, ...] = ()
    python: str | None = None
    memory_mb: int = 4096
    stack_mb: int = 256
    is_solution: bool = False


def has_linux_mechanisms() -> bool:
    return sys.platform == "linux" and not os.environ.get("STRESSDIFF_POSIX")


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
    status = os.stat(command[0])
    return command, os.path.realpath(command[0]), status.st_size, status.st_mtime_ns


class Tools:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.cache = Cache(workspace)
        self.host_sources = [path.read_bytes() for path in sorted((HOSTS / "c").iterdir())]
        self.guard = self.build_host("guard.c", find_c_compiler())

    def build_host(self, name: str, compiler: Sequence[str], *flags: str) -> Path:
        """One of our own C programs."""
        portable = [] if has_linux_mechanisms() else ["-DSTRESSDIFF_POSIX"]
        command = [*compiler, "-O2", *portable, *flags]

        def build(folder: Path) -> Sequence[str]:
            # Not under the guard, which this may be building; it is over in a moment.
            result = subprocess.run(
                [*command, HOSTS / "c" / name, "-o", folder / "host"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env={**os.environ, "TMPDIR": str(self.workspace.root)},
            )
            if result.returncode:
                messages = excerpt(as_text(result.stderr), 10, 3)
                raise CannotJudge(
                    f"{compiler[0]} cannot build stressdiff's own {name}:\n{messages}"
                )
            return []

        return self.cache.get((name, identity(command), self.host_sources), build) / "host"

    def compile(
        self,
        source: Path,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
    ) -> str:
        """Returns the compiler's warnings."""
        variables = {"TMPDIR": str(self.workspace.root), **(environment or {})}
        process = self.workspace.start(self.guard, list(map(str, command)), Path.cwd(), variables)
        messages = as_text(process.messages.read())
        status = process.wait()
        self.workspace.end(process)
        if status:
            raise BuildFailed(source, messages)
        return messages
