"""The memory checkers: how to build for each, and whether it works on this machine."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stressdiff.build import languages, native
from stressdiff.build.memory_errors import SANITIZERS, VALGRIND, VALGRIND_STATUS
from stressdiff.build.program import Program
from stressdiff.build.tools import HOSTS, BuildFailed, Options, Tools
from stressdiff.model import CannotJudge, Limits, RunResult
from stressdiff.text import as_text, excerpt

_EXTRA_MEMORY_MB = 2048
_START_S = 2
_PROBE_LIMITS = Limits(time_s=10, memory_mb=512)


class MemoryChecker(NamedTuple):
    name: str
    flags: tuple[str, ...]
    wrap: Callable[[Program], Program]
    slowdown: int

    def limits(self, usual: Limits) -> Limits:
        return usual._replace(
            time_s=usual.time_s * self.slowdown + _START_S,
            memory_mb=2 * usual.memory_mb + _EXTRA_MEMORY_MB,
        )

    def why_not(self, tools: Tools, run: Callable[[Program, Limits], RunResult]) -> str:
        """Why this checker cannot be used here, or "" if it can.

        A flawless program is built, and `run` runs it on an empty input, so that a broken checker
        is never held against the user.
        """
        try:
            program = self.wrap(languages.build(tools, HOSTS / "flawless.c", Options(self.flags)))
            result = run(program, self.limits(_PROBE_LIMITS))
        except BuildFailed:
            return (
                f"the C compiler cannot build for {self.name}. Install its libraries: "
                "libasan and libubsan for gcc, libclang-rt-dev for clang"
            )
        except CannotJudge as error:
            return str(error)
        said = excerpt(as_text(result.stderr), 4, 0)
        return "" if result.clean else f"{self.name} cannot run on this machine:\n{said}"


MEMORY_CHECKERS = {
    SANITIZERS: MemoryChecker(SANITIZERS, native.SANITIZER_FLAGS, native.sanitized, 3),
    VALGRIND: MemoryChecker(
        VALGRIND,
        native.DEBUG_FLAGS,
        partial(native.under_valgrind, error_status=VALGRIND_STATUS),
        20,
    ),
}
