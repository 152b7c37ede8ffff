"""A problem's programs, built on first use, with processes of its own for each worker."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from stressdiff.build.languages import PYTHON
from stressdiff.build.memory_checkers import MEMORY_CHECKERS
from stressdiff.build.program import Program
from stressdiff.build.tools import Tools
from stressdiff.judge.compare import Comparison
from stressdiff.judge.conventions import KATTIS, TESTLIB, Convention
from stressdiff.judge.judge import Judge
from stressdiff.model import Limits, Request, RunResult
from stressdiff.problem import Problem
from stressdiff.run.actor import SOLUTION, Actor, Role
from stressdiff.search.crew import Crew
from stressdiff.search.generators import (
    Generator,
    ProfileGenerator,
    ProgramGenerator,
    ScriptGenerator,
)
from stressdiff.search.worker import Worker
from stressdiff.settings import Settings
from stressdiff.text import short_path
from stressdiff.threads import in_parallel
from stressdiff.workflow.roles import Casting


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores, math.ceil(int(quota) / int(period)))
    except (OSError, ValueError):
        return cores


@dataclass
class Stage:
    """With a watcher, the solution runs under that memory checker and any output will do."""

    tools: Tools
    problem: Problem
    settings: Settings
    note: Callable[[str], None]
    watcher: str = ""

    @cached_property
    def crew(self) -> Crew:
        roles = {role.name: role for role in in_parallel(self._builds())}
        return Crew([self._worker(roles) for _ in range(self.settings.jobs or usable_cores())])

    @cached_property
    def tracer(self) -> Actor:
        assert self.problem.bundled
        brute = self.problem.bundled.brute
        return self._actor(self._casting.helper("reference", brute, flags=("-DTRACE",)))

    @property
    def names_events(self) -> bool:
        """Whether the reference's stderr lists each case's events."""
        bundled = self.problem.bundled
        return bool(bundled and bundled.definition.story and not self.settings.brute)

    def lone_generator(self, source: Path) -> Generator:
        """With no other program built."""
        return self._generator(self._actor(self._casting.generator(source)))

    def what_is_checked(self) -> str:
        problem, checker, own = self.problem, self.settings.checker, self.settings.brute
        solution = short_path(problem.solution)
        if checker:
            alone = "" if problem.reference else ", with no reference"
            return f"{solution}, by the checker {short_path(checker)}{alone}"
        if problem.reference:
            reference = short_path(own) if own else "the reference"
            return f"{solution} against {reference}, {self._comparison}"
        return (
            f"{solution} for crashes, timeouts and limits only: "
            "with no --brute or --checker, its answers were not checked"
        )

    def under(self, watcher: str) -> Stage:
        return replace(self, watcher=watcher)

    def why_watcher_cannot_run(self) -> str:
        def run(program: Program, limits: Limits) -> RunResult:
            role = Role(SOLUTION, program, limits, False, self.note)
            return self._actor(role).run_fresh(Request(b""))

        return MEMORY_CHECKERS[self.watcher].why_not(self.tools, run)

    @property
    def _casting(self) -> Casting:
        return Casting(self.tools, self.settings, self.note)

    @property
    def _comparison(self) -> Comparison:
        settings = self.settings
        return Comparison(settings.exact, settings.abs_tolerance, settings.rel_tolerance)

    @property
    def _convention(self) -> Convention:
        return KATTIS if self.settings.kattis else TESTLIB

    def _builds(self) -> list[Callable[[], Role]]:
        casting, settings = self._casting, self.settings
        builds: list[Callable[[], Role]] = [
            partial(casting.solution, self.problem.solution, MEMORY_CHECKERS.get(self.watcher))
        ]
        if self.problem.reference:
            flags = ("-DTRACE_EVENTS",) if self.names_events else ()
            builds.append(partial(casting.helper, "reference", self.problem.reference, flags=flags))
        if settings.validator:
            builds.append(partial(casting.helper, "validator", settings.validator))
        if settings.checker and not self.watcher:
            arguments = self._convention.checker_arguments
            builds.append(partial(casting.helper, "checker", settings.checker, arguments))
        if settings.gen:
            builds.append(partial(casting.generator, settings.gen))
        return builds

    def _worker(self, roles: Mapping[str, Role]) -> Worker:
        actors = {name: self._actor(role) for name, role in roles.items()}
        compares = "reference" in actors and "checker" not in actors and not self.watcher
        judge = Judge(
            actors[SOLUTION],
            actors.get("reference"),
            actors.get("validator"),
            actors.get("checker"),
            self._comparison if compares else None,
            self._convention,
        )
        bundled = self.problem.bundled
        if "generator" in actors:
            return Worker(judge, self._generator(actors["generator"]), bundled)
        profiles = ProfileGenerator(bundled, self.settings.profile) if bundled else None
        return Worker(judge, profiles, bundled)

    def _generator(self, actor: Actor) -> Generator:
        if actor.role.program.language is PYTHON:
            return ScriptGenerator(actor, self.settings.generator_words)
        return ProgramGenerator(actor, self.settings.generator_words)

    def _actor(self, role: Role) -> Actor:
        return Actor(self.tools.workspace, self.tools.guard, role)
