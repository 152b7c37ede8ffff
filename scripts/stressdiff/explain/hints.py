"""Advice on a failure whose cause is not a rule of the problem."""

from __future__ import annotations

import re

from stressdiff.context import Context
from stressdiff.explain.file_hints import other_file_hint
from stressdiff.explain.output_hints import output_hint
from stressdiff.model import Ending, Failure
from stressdiff.text import excerpt


def hints(context: Context, original: Failure, shrunk: Failure) -> tuple[str, ...]:
    program, run = context.programs.solution, shrunk.run
    found = [other_file_hint(context, shrunk) or output_hint([original, shrunk])]
    bad_status = run.ending is Ending.EXITED and run.code
    if bad_status and program.language.native and re.search(r"\bvoid\s+main\b", program.code):
        found.append("A void main exits with any status, which judges count as a crash: return 0.")
    if bad_status and not program.code and re.search(rb"No such file|not found", run.stderr):
        found.append("Programs run in an empty scratch folder, so they need full paths.")
    if program.compiler_warnings:
        warnings = program.with_own_name(program.compiler_warnings)
        found.append(f"The compiler warned:\n{excerpt(warnings, 3, 0)}")
    return tuple(filter(None, found))
