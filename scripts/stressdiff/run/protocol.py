"""What passes between the driver and a server. Numbers are 32 bits, in the machine's order.

A batch is a header (cases, payload bytes, time, memory and output limits), then for each case a
NUL-ended argument, a count of files, and each file's NUL-ended name, length and content. The
first file is stdin. The answer is a result for one or more of the first cases, then an end mark,
which a server also sends once it is ready.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Sequence
from typing import IO

from stressdiff.model import Ending, Limits, Request, RunResult

_BATCH = struct.Struct("=5I")
_NUMBER = struct.Struct("=I")
_RESULT = struct.Struct("=6I")
_LARGEST_NUMBER = 2**32 - 1
_ENDINGS = tuple(Ending)
_SERVER_FAULT, _END_OF_BATCH = 5, 6


class ServerLost(Exception):
    """The server ended, or could not do its part."""


def encode_batch(requests: Sequence[Request], limits: Limits) -> bytes:
    parts = []
    number = _NUMBER.pack
    for stdin, argument, stdin_name, other_files in requests:
        parts += [argument.encode(), b"\0", number(1 + len(other_files))]
        for name, content in ((stdin_name, stdin), *other_files):
            parts += [name.encode(), b"\0", number(len(content)), content]
    payload = b"".join(parts)
    bounds = (round(limits.time_s * 1000), limits.memory_mb * 1024, limits.output_bytes)
    capped = (min(bound, _LARGEST_NUMBER) for bound in bounds)
    return _BATCH.pack(len(requests), len(payload), *capped) + payload


def read_results(stream: IO[bytes], fresh: bool) -> tuple[list[RunResult], bool]:
    """Also says whether the server can take another batch."""
    results: list[RunResult] = []
    read = stream.read
    while len(header := read(_RESULT.size)) == _RESULT.size:
        ending, code, wall_us, stdout_bytes, stderr_kept, stderr_bytes = _RESULT.unpack(header)
        if ending == _END_OF_BATCH:
            return results, not code
        if ending >= _SERVER_FAULT:
            raise ServerLost(os.strerror(code))
        stdout, stderr = read(stdout_bytes), read(stderr_kept)
        results.append(
            RunResult(_ENDINGS[ending], code, wall_us / 1e6, stdout, stderr, stderr_bytes, fresh)
        )
    raise ServerLost("")
