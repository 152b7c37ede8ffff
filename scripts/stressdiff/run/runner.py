"""One server process, started when needed."""

from __future__ import annotations

import errno
import os
import select
from collections.abc import Sequence
from pathlib import Path

from stressdiff.build.program import Program
from stressdiff.model import Ending, Limits, Request, RunResult
from stressdiff.run.protocol import ServerLost, encode_batch, read_results
from stressdiff.text import as_text
from stressdiff.workspace import Guarded, Stopped, Workspace

FEEDBACK_FOLDER = "../feedback/"  # outlives a case, for the messages of a Kattis validator
_CANNOT_START = b"stressdiff cannot start it: "
_STARTUP_LIMIT_S = 60
# A server keeps the time limit itself. This is for one that has hung.
_HUNG_FACTOR, _HUNG_MARGIN_S = 5, 10


class Runner:
    """`run` answers for a non-empty prefix of its requests, each run apart from all others."""

    def __init__(self, workspace: Workspace, guard: Path, program: Program, *, warm: bool) -> None:
        self._workspace = workspace
        self._guard = guard
        self._program = program
        self._warm = warm
        self._server: Guarded | None = None
        self._ready = False
        self._interrupted = False
        self.feedback_folder: Path | None = None

    def run(self, requests: Sequence[Request], limits: Limits) -> list[RunResult]:
        server = self.start(limits)
        allowance = self._program.language.extra_memory_mb
        batch = encode_batch(requests, limits._replace(memory_mb=limits.memory_mb + allowance))
        try:
            if not self._ready:
                self._await_results(server, _STARTUP_LIMIT_S)
                self._ready = True
            server.requests.write(batch)
            server.requests.flush()
            results, usable = self._await_results(
                server, limits.time_s * _HUNG_FACTOR + _HUNG_MARGIN_S
            )
        except (ServerLost, BrokenPipeError) as error:
            server.stop()
            last_words = as_text(server.messages.read()).strip().rpartition("\n")[2]
            self.close()
            if self._interrupted or self._workspace.closed:
                raise Stopped from None
            reason = str(error) if isinstance(error, ServerLost) else ""
            raise ServerLost(reason or last_words or "its supervisor ended") from None
        if not usable:
            self.close()
        if results[0].code == 127 and results[0].stderr.startswith(_CANNOT_START):
            reason = as_text(results[0].stderr.removeprefix(_CANNOT_START))
            if reason == os.strerror(errno.ENOENT) and os.path.exists(self._program.command[0]):
                reason = "its #! line names a program that is not there, or ends in CRLF"
            raise ServerLost(reason)
        mark = self._program.language.thread_crash
        return [
            run._replace(ending=Ending.THREAD_CRASHED)
            if mark and mark in run.stderr and run.clean
            else run
            for run in results
        ]

    def start(self, limits: Limits) -> Guarded:
        """Does not wait for the server, so that several can warm up at once."""
        server = self._server = self._server or self._launch(limits)
        if self._interrupted:
            raise Stopped
        return server

    def interrupt(self) -> None:
        """From another thread: `run` raises Stopped from now until `resume`."""
        self._interrupted = True
        if server := self._server:
            server.stop()

    def resume(self) -> None:
        if self._interrupted:
            self.close()
        self._interrupted = False

    def close(self) -> None:
        if self._server:
            self._workspace.end(self._server)
        self._server = None
        self._ready = False

    def _launch(self, limits: Limits) -> Guarded:
        program = self._program
        folder = self._workspace.new_folder() / "case"
        self.feedback_folder = folder / FEEDBACK_FOLDER
        folder.mkdir()
        self.feedback_folder.mkdir()
        environment = {**program.environment, "TMPDIR": str(folder)}
        command = program.command
        if self._warm and program.warm_command:
            command = program.warm_command
            environment.update(program.warm_environment)
        return self._workspace.start(
            self._guard,
            command,
            folder,
            environment,
            fresh=not self._warm,
            stack_mb=limits.stack_mb,
        )

    def _await_results(self, server: Guarded, timeout_s: float) -> tuple[list[RunResult], bool]:
        watch = select.poll()
        watch.register(server.responses, select.POLLIN)
        if not watch.poll(min(timeout_s * 1000, 2**31 - 1)):
            raise ServerLost("it stopped answering")
        return read_results(server.responses, fresh=not self._warm)
