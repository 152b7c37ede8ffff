"""Programs whose static arrays are so large that they cannot be linked or loaded.

Judges count the pages that a program touches, so a large array alone is no failure. One that keeps
the program from starting is, and its verdict is the memory limit.
"""

from __future__ import annotations

import mmap
import re
import struct
from dataclasses import replace
from pathlib import Path

from stressdiff.build.program import Program
from stressdiff.build.tools import BuildFailed, Options
from stressdiff.model import MEGABYTE, CannotJudge
from stressdiff.text import short_path

TOO_LARGE = "its static arrays are too large"
# What GNU ld, lld and Go say when data lies beyond the reach of a 32-bit offset.
_OUT_OF_REACH = re.compile(
    r"relocation truncated to fit|relocation \w+ out of range|failed to convert GOTPCREL"
    r"|too much data|symbol too large"
)
_REACH_MB = 2048
_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_ELF_HEADER = struct.Struct("<32xQ14xHH")  # the segment table's offset, entry size and length
_ELF_SEGMENT = struct.Struct("<I36xQ")  # its type, and its size in memory
_LOADED_SEGMENT = 1


def unless_too_large_to_link(error: BuildFailed, program: Program, options: Options) -> Program:
    """Raises the error again if it has another cause."""
    if not _OUT_OF_REACH.search(error.messages):
        raise error
    reason = f"{TOO_LARGE} to link: they take over {_REACH_MB:,} MB"
    if options.memory_mb > _REACH_MB:
        raise CannotJudge(f"{short_path(program.source)} cannot run, because {reason}")
    return _out_of_memory(program, options, reason)


def unless_too_large_to_load(program: Program, options: Options) -> Program:
    size = _static_bytes(Path(program.command[0]))
    if size <= options.memory_mb * MEGABYTE:
        return program
    try:
        # The kernel grants or refuses this by the same rule as the program's own memory.
        mmap.mmap(-1, size, mmap.MAP_PRIVATE).close()
    except (OSError, OverflowError):
        reason = f"{TOO_LARGE} to load: they take {size // MEGABYTE:,} MB"
        return _out_of_memory(program, options, reason)
    return program


def _out_of_memory(program: Program, options: Options, reason: str) -> Program:
    """In the solution's place runs a command that fails as a refused allocation does."""
    if not options.is_solution:
        raise CannotJudge(f"{short_path(program.source)} cannot run, because {reason}")
    command = ("/bin/sh", "-c", 'echo "$0" >&2; exit 1', reason)
    return replace(program, command=command, warm_command=None)


def _static_bytes(executable: Path) -> int:
    """0 for other formats than 64-bit ELF."""
    with executable.open("rb") as file:
        header = file.read(_ELF_HEADER.size)
        if not header.startswith(_ELF_64_LITTLE_ENDIAN):
            return 0
        offset, entry_bytes, count = _ELF_HEADER.unpack(header)
        file.seek(offset)
        segments = [_ELF_SEGMENT.unpack_from(file.read(entry_bytes)) for _ in range(count)]
    return sum(size for kind, size in segments if kind == _LOADED_SEGMENT)
