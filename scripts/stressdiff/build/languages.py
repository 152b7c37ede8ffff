"""The table of languages."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from stressdiff.build.interpreted import build_javascript, build_python, use_executable
from stressdiff.build.java import build_java
from stressdiff.build.native import build_c, build_cpp
from stressdiff.build.program import Language, Program
from stressdiff.build.scan import without_comments
from stressdiff.build.tools import Options, Tools
from stressdiff.model import MEGABYTE, CannotJudge
from stressdiff.text import decode_file, read_file, short_path

LARGEST_SOURCE_BYTES = 16 * MEGABYTE

C = Language(
    "C",
    (".c",),
    startup_s=0.002,
    uncaught=r"terminate called after throwing an instance of '(.+)'",
    out_of_memory=r"std::bad_alloc",
    native=True,
)
CPP = Language(
    "C++", (".cpp", ".cc", ".cxx", ".c++"), C.startup_s, C.uncaught, C.out_of_memory, native=True
)
PYTHON = Language(
    "Python",
    (".py", ".py3"),
    startup_s=0.02,
    uncaught=r"(?m)^Traceback \(most recent call last\):\n(?: .*\n)*([\w.]*)",
    out_of_memory=r"(?m)^MemoryError",
    thread_crash=b"Exception in thread ",
)
JAVA = Language(
    "Java",
    (".java",),
    startup_s=0.08,
    uncaught=r'Exception in thread ".*" ([\w.$]+)',
    out_of_memory=r"java\.lang\.OutOfMemoryError",
    thread_crash=b'Exception in thread "',
    extra_memory_mb=512,
)
JAVASCRIPT = Language(
    "JavaScript",
    (".js", ".mjs", ".cjs"),
    startup_s=0.05,
    uncaught=r"(?m)^(\w*Error)\b.*\n\s+at ",
    out_of_memory=r"heap out of memory|Array buffer allocation failed",
    extra_memory_mb=64,
)
EXECUTABLE = Language("an executable", (), 0.02, PYTHON.uncaught, C.out_of_memory)

_BUILDERS: dict[Language, Callable[[Tools, Language, Path, str, Options], Program]] = {
    C: build_c,
    CPP: build_cpp,
    PYTHON: build_python,
    JAVA: build_java,
    JAVASCRIPT: build_javascript,
    EXECUTABLE: use_executable,
}


def language_of(source: Path) -> Language:
    for language in _BUILDERS:
        if source.suffix.lower() in language.suffixes:
            return language
    if os.access(source, os.X_OK):
        return EXECUTABLE
    known = ", ".join(f"{each.name} ({each.suffixes[0]})" for each in _BUILDERS if each.suffixes)
    raise CannotJudge(
        f"cannot tell the language of {short_path(source)}: give {known} or an executable file"
    )


def build(tools: Tools, source: Path, options: Options) -> Program:
    language = language_of(source)
    text = ""
    if language is not EXECUTABLE:
        text = decode_file(read_file(source, "the source file", LARGEST_SOURCE_BYTES))
    program = _BUILDERS[language](tools, language, source, text, options)
    return replace(program, code=without_comments(text, hashes=language is PYTHON))
