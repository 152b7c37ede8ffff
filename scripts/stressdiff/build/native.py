"""C and C++: one object file, linked once plainly and once with the fork server."""

from __future__ import annotations

import contextlib
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stressdiff.build.program import Language, Program
from stressdiff.build.tools import (
    HOSTS,
    BuildFailed,
    Options,
    Tools,
    find_c_compiler,
    find_tool,
    has_linux_mechanisms,
    identity,
    words_of,
)
from stressdiff.model import CannotJudge
from stressdiff.threads import in_parallel

JUDGE_FLAGS = ("-O2", "-DONLINE_JUDGE", "-pthread")
# Only warnings that nearly always mean a bug, since a failure's report shows them.
WARNING_FLAGS = ("-Wreturn-type", "-Wuninitialized", "-Warray-bounds")
_SHOWN_WARNINGS = re.compile(
    r".*: warning: .*\[-W(?:return-type|uninitialized|array-bounds|aggressive-loop-optimizations)"
)
_CPP_ONLY = re.compile(r"^\s*(#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|using\s+namespace\b)", re.M)
_INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")

# DWARF 4, because valgrind 3.19 cannot read clang's DWARF 5.
DEBUG_FLAGS = ("-O0", "-gdwarf-4", "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE")
SANITIZER_FLAGS = (
    *DEBUG_FLAGS,
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    # A position-independent program may be loaded over ASan's heap, on kernels with much ASLR.
    *(("-no-pie",) if sys.platform == "linux" else ()),
)


def build_c(tools: Tools, language: Language, source: Path, text: str, options: Options) -> Program:
    """Judges export C++ under a .c name too, so what is not C gets a second try."""
    if _CPP_ONLY.search(text):
        return build_cpp(tools, language, source, text, options)
    compiler = [*find_c_compiler(), *JUDGE_FLAGS, *words_of("CFLAGS"), *options.flags]
    try:
        return _build(tools, language, source, text, compiler, "copy.c")
    except BuildFailed as as_c:
        with contextlib.suppress(CannotJudge):
            return build_cpp(tools, language, source, text, options)
        raise as_c


def build_cpp(
    tools: Tools, language: Language, source: Path, text: str, options: Options
) -> Program:
    compiler = find_tool(("g++", "c++", "clang++"), "to compile C++", "g++", "CXX")
    compiler += [*JUDGE_FLAGS, "-std=gnu++17", "-idirafter", str(HOSTS / "include")]
    compiler += [*words_of("CXXFLAGS"), *options.flags]
    return _build(tools, language, source, text, compiler, "copy.cpp")


def sanitized(program: Program) -> Program:
    """Sets the run-time options of a build with SANITIZER_FLAGS. Leaks cost no marks."""
    asan = "detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:color=never"
    return replace(
        program,
        environment={"ASAN_OPTIONS": asan, "UBSAN_OPTIONS": "print_stacktrace=1:color=never"},
        warm_environment={"ASAN_OPTIONS": f"{asan}:symbolize=0", "UBSAN_OPTIONS": "symbolize=0"},
    )


def under_valgrind(program: Program, error_status: int) -> Program:
    """Wraps a build with DEBUG_FLAGS. A warm valgrind has one log for all cases, so none."""
    valgrind = find_tool(("valgrind",), "to find uninitialised reads", "valgrind")
    valgrind += ["-q", f"--error-exitcode={error_status}", "--exit-on-first-error=yes", "--vgdb=no"]
    valgrind += ["--leak-check=no", "--show-mismatched-frees=no", "--fullpath-after="]
    valgrind += ["--main-stacksize=268435456", "--max-stackframe=268435456"]
    return replace(
        program,
        command=(*valgrind, "--track-origins=yes", *program.command),
        warm_command=program.warm_command
        and (*valgrind, "--log-file=/dev/null", *program.warm_command),
        environment={"VALGRIND_OPTS": ""},
    )


def _build(
    tools: Tools, language: Language, source: Path, text: str, compiler: list[str], copy_name: str
) -> Program:
    warm = has_linux_mechanisms()
    server = tools.build_host("fork_server.c", find_c_compiler(), "-c", "-fPIC") if warm else None

    def build(folder: Path) -> Sequence[str]:
        # A UTF-8 copy is compiled, and #line keeps the user's file in messages.
        name = "".join(f"\\{byte:03o}" for byte in os.fsencode(source))
        copy, compiled, rule = folder / copy_name, folder / "copy.o", folder / "copy.d"
        copy.write_text(f'#line 1 "{name}"\n{text}\n', encoding="utf-8")
        search: list[str | Path] = ["-iquote", source.parent, "-idirafter", source.parent]
        messages = tools.compile(
            source,
            [*compiler, *WARNING_FLAGS, *search, "-MD", "-MF", rule, "-c", copy, "-o", compiled],
        )
        (folder / "warnings").write_text("\n".join(_worth_showing(messages)), encoding="utf-8")

        def link(name: str, *extra: str | Path) -> None:
            command = [compiler[0], compiled, *compiler[1:], *extra, "-lm", "-o", folder / name]
            tools.compile(source, command)

        def link_warm() -> None:
            # A static program forks faster, but sanitizers and valgrind need the shared libc.
            for extra in (["-static", "-s"], ["-Wl,-z,now"])["-gdwarf-4" in compiler :]:
                with contextlib.suppress(BuildFailed):
                    return link("warm", str(server), *extra)
            return None

        in_parallel([lambda: link("plain"), *([link_warm] if server else [])])
        headers = _local_headers(rule, copy)
        for spent in (copy, compiled, rule):
            spent.unlink()
        return headers

    names_paths = any(
        word.startswith(("-I", "-i", "-L")) for word in compiler[1:] if word != "-idirafter"
    )
    inputs = (text, source, Path.cwd() if names_paths else None)
    variables = [os.environ.get(name) for name in _INCLUDE_VARIABLES]
    entry = tools.cache.get(
        (inputs, identity(compiler), variables, tools.host_sources, warm), build
    )
    return Program(
        source,
        language,
        command=(str(entry / "plain"),),
        warm_command=(str(entry / "warm"),) if (entry / "warm").exists() else None,
        copy_name=str(source),
        compiler_warnings=(entry / "warnings").read_text(encoding="utf-8"),
    )


def _worth_showing(messages: str) -> list[str]:
    return [line for line in messages.splitlines() if _SHOWN_WARNINGS.match(line)]


def _local_headers(rule: Path, copy: Path) -> list[str]:
    """Reads the make rule that -MD wrote. System headers change with the compiler alone."""
    text = os.fsdecode(rule.read_bytes()).replace("\\\n", " ").replace("$$", "$")
    words = [re.sub(r"\\([ \t#])", r"\1", word) for word in re.findall(r"(?:\\.|[^ \t\n])+", text)]
    paths = [os.path.abspath(word) for word in words[1:]]
    system = ("/usr/include/", "/usr/lib/", "/usr/lib64/", "/Library/", "/Applications/")
    return [path for path in paths if path != str(copy) and not path.startswith(system)]
