"""Shares seeds among the workers, and finds the same first failure however many they are.

Cases are numbered from 0, and case n has the nth seed from the first. The workers run them; this
sees only the counts, a first sample, and the cases that do not pass.
"""

from __future__ import annotations

import heapq
import math
import selectors
import time
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from stressdiff.context import Context
from stressdiff.model import LARGEST_SEED
from stressdiff.results import Counterexample, Evidence, SeedRange, Slowest
from stressdiff.run.confirm import confirm, judge_confirmed
from stressdiff.run.outcomes import Outcome
from stressdiff.run.pool import Pool
from stressdiff.run.programs import RunOptions
from stressdiff.run.protocol import Seeded
from stressdiff.run.worker import Batch, Job, Worker
from stressdiff.search.cases import evidence_of, helper_failed
from stressdiff.search.skipping import Skipping
from stressdiff.search.warnings import warn_about_pass
from stressdiff.text import plural

_JOB_S = 0.06  # long enough to hide a job's overhead, short enough to stop promptly
_LARGEST_JOB, _JOB_GROWTH = 512, 4  # The first has one case, which keeps an early failure quick.
_SAMPLED_CASES, _SAMPLE_BYTES = 200, 32 << 20  # for telling whether the inputs and answers vary
_AUDIT_SHARE = 0.02  # of the time, for running passed cases again in fresh processes
_UNAUDITED_CASES, _UNAUDITED_S = 20, 1.0  # Most failures come sooner, and need not wait for that.
_PROGRESS_EVERY_S = 0.1
_GRACE_S = 0.05  # for a worker that is past the failure, before it is ended with its warm servers
# A solution's server is restarted ever less often, unless it takes as long as a JVM to start.
_FIRST_RESTART, _LONGEST_BETWEEN_RESTARTS, _QUICK_START_S = 50, 1000, 0.05


class _Assignment(NamedTuple):
    numbers: range
    started: float


def search_seeds(
    context: Context, first_seed: int, cases: int | None, seconds: float | None
) -> list[Evidence]:
    search = _SeedSearch(context, first_seed, cases or math.inf, seconds or math.inf)
    with context.log.ending_early():
        search.run()
    return search.evidence()


class _SeedSearch:
    def __init__(self, context: Context, first_seed: int, cases: float, seconds: float) -> None:
        self._context = context
        self._programs = context.programs
        self._first_seed = first_seed
        self._started = time.monotonic()
        self._deadline = self._started + seconds
        self._next_audit = 0.0

        self._next = 0
        self._end = cases  # It moves down once no later case can change the result.
        self._returned: list[tuple[int, int]] = []  # a heap of the parts of jobs that were not done
        self._busy: dict[Worker, _Assignment] = {}
        self._job_sizes = dict.fromkeys(context.pool.workers, 1)
        self._cases_done: Counter[Worker] = Counter()
        self._next_restart = dict.fromkeys(context.pool.workers, _FIRST_RESTART)

        self._caught: dict[tuple[int, int], Counterexample] = {}  # by generator and solution
        self._error: tuple[int, Outcome] | None = None
        self._sample: list[Outcome] = []
        self._sample_bytes = 0
        self._events: Counter[bytes] = Counter()
        self._slowest: dict[int, Slowest] = {}  # by solution
        self._pass_evidence: dict[int, Evidence] = {}
        self._skipping = Skipping(context, self._seed)

    def run(self) -> None:
        with selectors.PollSelector() as selector:
            while True:
                for worker in self._context.pool.workers:
                    if worker not in self._busy and self._assign(worker):
                        selector.register(worker, selectors.EVENT_READ, worker)
                if not any(each.numbers.start < self._end for each in self._busy.values()):
                    break
                for key, _ in selector.select(_PROGRESS_EVERY_S):
                    selector.unregister(key.data)
                    self._take_batch(key.data)
                if self._passed():
                    self._show_progress()
        self._end_late_jobs()
        if self._error and self._error[0] <= self._end:
            number, outcome = self._error
            raise helper_failed(self._context, outcome, self._context.origin(self._seed(number)))
        for index in range(len(self._programs.solutions)):
            if not self._first_failure(index):
                sample = [each for each in self._sample if each.solution == index]
                self._pass_evidence[index] = warn_about_pass(self._context.only(index), sample)

    def evidence(self) -> list[Evidence]:
        context, story = self._context, self._context.problem.story
        names = story.events if story and context.problem.has_own_reference else ()
        evidence = []
        for index, solution in enumerate(self._programs.solutions):
            found = self._first_failure(index)
            passed = min(self._passed(), found.case_number - 1) if found else self._passed()
            skipped = {number for number in self._skipping.skipped if number < passed}
            tried = (
                n for n in range(0 if context.problem.generators else passed) if n not in skipped
            )
            seeds = SeedRange(
                self._first_seed,
                passed - len(skipped),
                time.monotonic() - self._started,
                Counter(map(context.profile_of, map(self._seed, tried))),
                solution.memory_checker,
                len(skipped),
                self._skipping.summary(len(skipped)),
            )
            own = Evidence(
                found and replace(found, case_number=found.case_number - len(skipped)),
                (seeds,),
                events={name: self._events[name.encode()] for name in names},
                slowest=None if solution.memory_checker else self._slowest.get(index),
                caught_by={
                    each.origin.generator: self._seed(each.case_number - 1)
                    for (_, caught), each in self._caught.items()
                    if caught == index
                },
            )
            evidence.append(own.then(self._pass_evidence.get(index, Evidence())))
        return evidence

    def _seed(self, number: int) -> int:
        return (self._first_seed + number) & LARGEST_SEED

    def _passed(self) -> int:
        """How many cases from the first on have all been tried."""
        starts = [each.numbers.start for each in self._busy.values()]
        return int(min(self._next, self._end, *starts, *(start for start, _ in self._returned)))

    def _first_failure(self, solution: int) -> Counterexample | None:
        found = (each for (_, caught), each in self._caught.items() if caught == solution)
        return min(found, key=lambda each: each.case_number, default=None)

    def _assign(self, worker: Worker) -> bool:
        if not (numbers := self._claim_runnable(self._job_sizes[worker])):
            return False
        if self._cases_done[worker] >= self._next_restart[worker]:
            self._next_restart[worker] += min(self._cases_done[worker], _LONGEST_BETWEEN_RESTARTS)
            for solution in self._programs.solutions:
                if solution.language.startup_s < _QUICK_START_S and not solution.memory_checker:
                    worker.restart(solution)
        audited = -1
        if time.monotonic() >= self._next_audit:
            # The audit falls on a different place in each job, and so on every profile.
            audited = numbers[hash((numbers.start, len(numbers))) % len(numbers)]
        cases = [self._case(number, number == audited) for number in numbers]
        time_s = self._skipping.reference_time_s
        options = RunOptions(stops_at_failure=True, reference_time_s=time_s)
        worker.send(Job(self._programs, cases, options))
        self._busy[worker] = _Assignment(numbers, time.monotonic())
        return True

    def _claim_runnable(self, size: int) -> range:
        while claimed := self._claim(size):
            numbers = self._skipping.runnable(claimed)
            self._make_up_for(numbers.start - claimed.start)
            if numbers.stop < claimed.stop:
                heapq.heappush(self._returned, (numbers.stop, claimed.stop))
            if numbers:
                return numbers
        return claimed

    def _make_up_for(self, skipped: int) -> None:
        """--cases counts only those that are tried."""
        if not (self._caught or self._error):
            self._end += skipped

    def _claim(self, size: int) -> range:
        """After the deadline, only cases below a failure still run: one of them may fail too."""
        end = self._end
        if self._skipping.has_tried(self._passed()) and time.monotonic() > self._deadline:
            end = min(end, max((each.case_number for each in self._caught.values()), default=0))
        if self._returned and self._returned[0][0] < end:
            start, stop = heapq.heappop(self._returned)
            if start + size < stop:
                heapq.heappush(self._returned, (start + size, stop))
            return range(start, min(start + size, stop))
        numbers = range(self._next, int(min(self._next + size, end)))
        self._next += len(numbers)
        return numbers

    def _case(self, number: int, audited: bool) -> Seeded:
        generators, seed = self._programs.generators, self._seed(number)
        index = seed % len(generators)
        mask = (1 << len(self._programs.solutions)) - 1
        for (generator, solution), found in self._caught.items():
            if generator == index and found.case_number <= number:
                mask -= 1 << solution
        sampled = number < _SAMPLED_CASES and self._sample_bytes < _SAMPLE_BYTES
        is_reported = audited or sampled or self._skipping.has_new_sizes(number)
        return Seeded(index, generators[index].argument(seed), mask, is_reported)

    def _take_batch(self, worker: Worker) -> None:
        numbers, started = self._busy[worker]
        batch, spent_s = worker.receive(), time.monotonic() - started
        fitting = int(_JOB_S * batch.done / spent_s)
        self._job_sizes[worker] = max(1, min(fitting, _JOB_GROWTH * len(numbers), _LARGEST_JOB))
        self._cases_done[worker] += batch.done
        self._count(numbers, batch)
        was_warm = self._warm_programs()
        pool = Pool([worker], self._context.pool.policy)
        for index, outcomes in batch.outcomes.items():
            for outcome in outcomes if numbers[index] < self._end else ():
                self._take_outcome(pool, numbers[index], outcome)
        if not batch.done or self._warm_programs() < was_warm:
            self._deadline += time.monotonic() - started  # That time was lost by our own fault.
        del self._busy[worker]
        if batch.done < len(numbers):
            heapq.heappush(self._returned, (numbers[batch.done], numbers.stop))

    def _warm_programs(self) -> int:
        programs = (*self._programs.solutions, *self._programs.helpers)
        return sum(map(self._context.pool.policy.is_warm, programs))

    def _count(self, numbers: range, batch: Batch) -> None:
        self._events.update(batch.events.split())
        if self._skipping.is_active:
            solution_us = batch.solution_measures(0)[0]
            for case in zip(numbers, batch.input_bytes, batch.reference_us, solution_us):
                self._skipping.note_time(*case)
        for index in range(len(self._programs.solutions) if batch.done else 0):
            cpu_us, peak_kb = batch.solution_measures(index)
            origin = self._context.origin(self._seed(numbers[cpu_us.index(max(cpu_us))]))
            slowest = Slowest(max(cpu_us) / 1e6, max(peak_kb) / 1024, origin)
            self._slowest[index] = slowest.worse(self._slowest.get(index))

    def _take_outcome(self, pool: Pool, number: int, seen: Outcome) -> None:
        if self._skipping.drops(number, seen):
            self._make_up_for(1)
            return
        if seen.passed:
            self._skipping.note_sizes(seen)
        if seen.passed and number < _SAMPLED_CASES:
            self._sample.append(seen)
            self._sample_bytes += len(seen.input) + 2 * len(seen.answer.stdout)
        started = time.monotonic()
        if seen.passed and not self._is_audit_due(number):
            return
        context, seed = replace(self._context.only(seen.solution), pool=pool), self._seed(number)
        outcome, replayable = _confirm_seed(context, seed, seen)
        if seen.passed and seen.solution + 1 == len(self._programs.solutions):
            self._next_audit = started + (time.monotonic() - started) / _AUDIT_SHARE
        generators = len(self._programs.generators)
        if self._skipping.drops(number, outcome):
            self._make_up_for(1)
        elif outcome.error:
            self._error, self._end = (number, outcome), number
        elif found := evidence_of(
            context, outcome, context.origin(seed), number + 1
        ).counterexample:
            pair = seed % generators, seen.solution
            if pair not in self._caught or number < self._caught[pair].case_number:
                self._caught[pair] = replace(found, replayable=replayable)
            if len(self._caught) == generators * len(self._programs.solutions):
                last = max(each.case_number for each in self._caught.values()) - 1
                self._end = min(self._end, last)

    def _is_audit_due(self, number: int) -> bool:
        now = time.monotonic()
        is_last = now > self._deadline or (number + 1 >= self._end and not self._caught)
        is_early = number < _UNAUDITED_CASES and now < self._started + _UNAUDITED_S
        return now >= self._next_audit and (is_last or not is_early)

    def _end_late_jobs(self) -> None:
        deadline = time.monotonic() + _GRACE_S
        for worker in self._busy:
            worker.abandon(max(0.0, deadline - time.monotonic()))

    def _show_progress(self) -> None:
        checker = self._programs.solution.memory_checker
        self._context.log.progress(
            f"{plural(self._passed(), 'case')} passed{f' under {checker}' if checker else ''} "
            f"in {time.monotonic() - self._started:.0f} s"
        )


def _confirm_seed(context: Context, seed: int, seen: Outcome) -> tuple[Outcome, bool]:
    """Checks the generator in a fresh process too. Also says whether the seed can be replayed."""
    pool, programs, case = context.pool, context.programs, context.seeded(seed)
    generator = programs.generators[case.generator].program
    if seen.error and seen.error.program == generator:
        (made,) = context.generate([seed], fresh=True)
        if made.error:
            return made, True
        pool.policy.differed(generator, seen.error.run)
        return judge_confirmed(pool, programs, made.case), True
    if not generator.is_ours:
        (made,) = context.generate([seed], fresh=True)
        if made.input != seen.input:
            (again,) = context.generate([seed], fresh=True)
            if again.input == made.input and pool.policy.is_warm(generator):
                pool.policy.differed(generator)
                return judge_confirmed(pool, programs, case), True
            context.log.warn(
                f"{generator} cannot be replayed: the same seed gives different inputs. "
                "Seed it from its first argument, not from the clock."
            )
            return confirm(pool, programs, seen), False
    return confirm(pool, programs, seen), True
