"""The memory checkers: how to build for each, and whether it works on this machine."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from stressdiff.build import languages
from stressdiff.build.memory_errors import SANITIZERS, VALGRIND, VALGRIND_STATUS
from stressdiff.build.program import Program
from stressdiff.build.tools import HOSTS, BuildFailed, Options, Tools, find_tool
from stressdiff.model import CannotJudge, Limits, RunResult
from stressdiff.text import as_text, excerpt

# DWARF 4, because valgrind 3.19 cannot read clang's DWARF 5.
_DEBUG_FLAGS = ("-O0", "-gdwarf-4", "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE")
_SANITIZER_FLAGS = (
    *_DEBUG_FLAGS,
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    # A position-independent program may be loaded over ASan's heap, on kernels with much ASLR.
    *(("-no-pie",) if sys.platform == "linux" else ()),
)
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


def _sanitized(program: Program) -> Program:
    """Leaks are not looked for, since judges ignore them."""
    asan = "detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:color=never"
    return replace(
        program,
        environment={"ASAN_OPTIONS": asan, "UBSAN_OPTIONS": "print_stacktrace=1:color=never"},
        warm_environment={"ASAN_OPTIONS": f"{asan}:symbolize=0", "UBSAN_OPTIONS": "symbolize=0"},
    )


def _under_valgrind(program: Program) -> Program:
    """A warm valgrind would have one log for all cases, so it keeps none."""
    valgrind = find_tool(("valgrind",), "to find uninitialised reads", "valgrind")
    valgrind += ["-q", f"--error-exitcode={VALGRIND_STATUS}", "--exit-on-first-error=yes"]
    valgrind += ["--vgdb=no", "--leak-check=no", "--show-mismatched-frees=no", "--fullpath-after="]
    valgrind += ["--main-stacksize=268435456", "--max-stackframe=268435456"]
    return replace(
        program,
        command=(*valgrind, "--track-origins=yes", *program.command),
        warm_command=program.warm_command
        and (*valgrind, "--log-file=/dev/null", *program.warm_command),
        environment={"VALGRIND_OPTS": ""},
    )


MEMORY_CHECKERS = {
    SANITIZERS: MemoryChecker(SANITIZERS, _SANITIZER_FLAGS, _sanitized, slowdown=3),
    VALGRIND: MemoryChecker(VALGRIND, _DEBUG_FLAGS, _under_valgrind, slowdown=20),
}
