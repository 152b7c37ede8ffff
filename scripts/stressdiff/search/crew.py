"""All the workers together, for lists of inputs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import count, takewhile

from stressdiff.judge.judge import Outcome, Terms
from stressdiff.judge.verdicts import RUNAWAY
from stressdiff.model import Failure
from stressdiff.search.worker import Worker
from stressdiff.threads import in_parallel

_LEAST_SHARE = 2  # Waking a thread for less costs more than it saves.


class Crew:
    def __init__(self, workers: Sequence[Worker]) -> None:
        self.workers = workers
        self.lead = workers[0]
        self.judge = workers[0].judge

    def warm_up(self) -> None:
        for worker in self.workers:
            for actor in worker.actors:
                actor.warm_up()

    def dismiss(self) -> None:
        for worker in self.workers:
            for runner in worker.runners:
                runner.close()

    def examine(self, inputs: Sequence[bytes], terms: Terms) -> list[Outcome]:
        """Outcomes for a non-empty prefix, as long as a moment allows."""
        hands = max(1, min(len(self.workers), len(inputs) // _LEAST_SHARE))
        shares = in_parallel(
            [
                partial(worker.judge.examine_some, inputs[index::hands], terms)
                for index, worker in enumerate(self.workers[:hands])
            ]
        )
        done = takewhile(lambda index: index // hands < len(shares[index % hands]), count())
        return [shares[index % hands][index // hands] for index in done]

    def examine_valid(self, inputs: Sequence[bytes], terms: Terms) -> list[Outcome | None]:
        """As `examine`, for inputs that may be invalid. Those that cannot be judged give None."""
        bundled = self.lead.bundled
        valid = [index for index, text in enumerate(inputs) if not bundled or bundled.accepts(text)]
        outcomes = self.examine([inputs[index] for index in valid], terms) if valid else []
        sound = {index: outcome for index, outcome in zip(valid, outcomes) if not outcome.fault}
        end = valid[len(outcomes)] if len(outcomes) < len(valid) else len(inputs)
        return [sound.get(index) for index in range(end)]

    def hasty_terms(self, failure: Failure, answer_s: float = 0.0) -> Terms:
        """Short time limits, for the many variants of a failure that may hang."""
        role = self.judge.solution.role
        usual_s = 0.0 if failure.verdict in RUNAWAY else failure.run.wall_s
        time_s = (
            0.08 + 4 * (usual_s + role.program.language.startup_s) + (1.0 if role.watcher else 0)
        )
        helpers = [actor.role.limits for actor in self.judge.actors[1:]]
        return Terms(
            solution_limits=role.limits._replace(time_s=min(time_s, role.limits.time_s)),
            helper_limits=helpers[0]._replace(time_s=1 + 4 * answer_s) if helpers else None,
        )
