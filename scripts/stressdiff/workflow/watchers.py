"""The memory checkers: how to build for each, and whether it works on this machine."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stressdiff.build import languages, native
from stressdiff.build.tools import HOSTS, BuildFailed, Options, Tools
from stressdiff.judge.memory_errors import SANITIZERS, VALGRIND, VALGRIND_STATUS
from stressdiff.model import CannotJudge, Limits, Program, Request
from stressdiff.run.actor import SOLUTION, Actor, Role
from stressdiff.text import as_text, excerpt

_EXTRA_MEMORY_MB = 2048
_START_S = 2
_PROBE_LIMITS = Limits(time_s=10, memory_mb=512)


class Watcher(NamedTuple):
    name: str
    flags: tuple[str, ...]
    wrap: Callable[[Program], Program]
    slowdown: int

    def limits(self, usual: Limits) -> Limits:
        return usual._replace(
            time_s=usual.time_s * self.slowdown + _START_S,
            memory_mb=2 * usual.memory_mb + _EXTRA_MEMORY_MB,
        )

    def why_not(self, tools: Tools) -> str:
        """Tries a flawless program, so that a broken checker is never held against the user."""
        try:
            program = self.wrap(languages.build(tools, HOSTS / "flawless.c", Options(self.flags)))
            role = Role(SOLUTION, program, self.limits(_PROBE_LIMITS), False, print)
            run = Actor(tools.workspace, tools.guard, role).run_fresh(Request(b""))
        except BuildFailed:
            return (
                f"the C compiler cannot build for {self.name}. Install its libraries: "
                "libasan and libubsan for gcc, libclang-rt-dev for clang"
            )
        except CannotJudge as error:
            return str(error)
        said = excerpt(as_text(run.stderr), 4, 0)
        return "" if run.clean else f"{self.name} cannot run on this machine:\n{said}"


WATCHERS = {
    SANITIZERS: Watcher(SANITIZERS, native.SANITIZER_FLAGS, native.sanitized, 3),
    VALGRIND: Watcher(
        VALGRIND,
        native.DEBUG_FLAGS,
        partial(native.under_valgrind, error_status=VALGRIND_STATUS),
        20,
    ),
}
