"""Builds each of a problem's programs for its part."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from stressdiff.build import languages
from stressdiff.build.interpreted import as_batch_generator
from stressdiff.build.memory_checkers import MemoryChecker
from stressdiff.build.program import Program
from stressdiff.build.scan import may_redirect_stdout
from stressdiff.build.tools import Options, Tools
from stressdiff.model import ARGUMENT, Limits
from stressdiff.run.actor import SOLUTION, Role
from stressdiff.settings import SEED, Settings


@dataclass(frozen=True)
class Casting:
    tools: Tools
    settings: Settings
    note: Callable[[str], None]

    def solution(self, source: Path, watcher: MemoryChecker | None) -> Role:
        settings = self.settings
        limits = settings.solution_limits
        flags = (*settings.flags, *(watcher.flags if watcher else ()))
        options = Options(
            flags, settings.python, limits.memory_mb, limits.stack_mb, is_solution=True
        )
        program = languages.build(self.tools, source, options)
        if watcher:
            return self._role(SOLUTION, watcher.wrap(program), watcher.limits(limits), watcher.name)
        return self._role(SOLUTION, program, limits)

    def generator(self, source: Path) -> Role:
        if languages.language_of(source) is not languages.PYTHON:
            words = (ARGUMENT if SEED in word else word for word in self.settings.generator_words)
            return self.helper("generator", source, tuple(words))
        role = self.helper("generator", source)
        return replace(role, program=as_batch_generator(role.program))

    def helper(
        self, name: str, source: Path, arguments: tuple[str, ...] = (), flags: tuple[str, ...] = ()
    ) -> Role:
        limits = self.settings.helper_limits
        built = languages.build(
            self.tools, source, Options(flags, None, limits.memory_mb, limits.stack_mb)
        )
        warm_command = built.warm_command and (*built.warm_command, *arguments)
        program = replace(built, command=(*built.command, *arguments), warm_command=warm_command)
        return self._role(name, program, limits)

    def _role(self, name: str, program: Program, limits: Limits, watcher: str = "") -> Role:
        warm = bool(program.warm_command) and not self.settings.fresh
        # Many templates switch both streams to files when they find input.txt, and only then.
        hides_input_file = may_redirect_stdout(program.code)
        return Role(name, program, limits, warm, self.note, watcher, hides_input_file)
