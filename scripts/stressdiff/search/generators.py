"""Seeds in, inputs out: a bundled problem's profiles, a Python script or any other program."""

from __future__ import annotations

import marshal
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from stressdiff.hosts import MARSHAL_VERSION, SEPARATOR
from stressdiff.model import HIDDEN_INPUT_FILE, Ending, Origin, Request, RunResult
from stressdiff.problem import Bundled
from stressdiff.run.actor import Actor, Fault
from stressdiff.settings import SEED


class Made(NamedTuple):
    text: bytes
    fault: Fault | None = None
    draws: Any = None


class Generator(Protocol):
    actor: Actor | None

    def make(self, seeds: Sequence[int], *, fresh: bool = False) -> list[Made]:
        """For a non-empty prefix of the seeds."""

    def remake(self, origin: Origin) -> bytes | None:
        """The input that a saved profile and seed name now."""

    def profile_of(self, seed: int) -> str | None: ...

    def count_profiles(self, seeds: range) -> Counter[str]: ...


class ProfileGenerator:
    actor: Actor | None = None

    def __init__(self, bundled: Bundled, profile: str | None) -> None:
        self._bundled = bundled
        self._profile = profile

    def make(self, seeds: Sequence[int], *, fresh: bool = False) -> list[Made]:
        generate, write = self._bundled.definition.generate, self._bundled.write
        return [Made(write(generate(self.profile_of(seed), seed))) for seed in seeds]

    def profile_of(self, seed: int) -> str:
        return self._profile or self._bundled.definition.profile_of(seed)

    def remake(self, origin: Origin) -> bytes | None:
        definition = self._bundled.definition
        if origin.seed is None or not origin.profile or origin.profile not in definition.profiles:
            return None
        return self._bundled.write(definition.generate(origin.profile, origin.seed))

    def count_profiles(self, seeds: range) -> Counter[str]:
        return Counter(map(self.profile_of, seeds))


class ProgramGenerator:
    """Gets the seed among its arguments."""

    def __init__(self, actor: Actor, words: Sequence[str]) -> None:
        self.actor: Actor | None = actor
        self.role = actor.role
        self._actor = actor
        self._words = words

    def make(self, seeds: Sequence[int], *, fresh: bool = False) -> list[Made]:
        word = next(word for word in self._words if SEED in word)
        requests = [Request(b"", word.replace(SEED, str(seed))) for seed in seeds]
        runs = self._actor.run(requests, fresh=fresh)
        return [self._made(run.stdout, run) for run in runs]

    def remake(self, origin: Origin) -> bytes | None:
        return None if origin.seed is None else self.make([origin.seed])[0].text

    def profile_of(self, seed: int) -> None:
        return None

    def count_profiles(self, seeds: range) -> Counter[str]:
        return Counter()

    def _made(self, text: bytes, run: RunResult, draws: Any = None) -> Made:
        if not run.clean:
            return Made(text, self.role.fault(run))
        if not text.strip():
            return Made(text, self.role.fault(run, "printed nothing"))
        return Made(text, None, draws)


class ScriptGenerator(ProgramGenerator):
    """A Python script under hosts/run_generator.py, whose draws can be recorded and replayed."""

    def make(self, seeds: Sequence[int], *, fresh: bool = False) -> list[Made]:
        alone = fresh or not self.role.warm
        return self._run([(seed, False, None) for seed in seeds[: 1 if alone else None]], fresh)

    def record(self, seed: int, plan: Any = None) -> Made:
        return self._run([(seed, True, plan)], fresh=False)[0]

    def _run(self, jobs: list[tuple[int, bool, Any]], fresh: bool) -> list[Made]:
        request = Request(
            marshal.dumps((jobs, list(self._words)), MARSHAL_VERSION), stdin_name=HIDDEN_INPUT_FILE
        )
        run = self._actor.run([request], fresh=fresh)[0]
        if run.ending is Ending.THREAD_CRASHED:  # Its stderr does not say in which job.
            return (
                self._run(jobs[: len(jobs) // 2], fresh)
                if len(jobs) > 1
                else [self._made(b"", run)]
            )
        *parts, unfinished = run.stdout.split(SEPARATOR)
        finished = run._replace(ending=Ending.EXITED, code=0)
        made = [
            self._made(text, finished, marshal.loads(draws) if record else None)
            for text, draws, (_, record, _) in zip(parts[::2], parts[1::2], jobs)
        ]
        # A job that ends the process comes first in the next batch, where the blame is clear.
        return made or [self._made(unfinished, run)]
