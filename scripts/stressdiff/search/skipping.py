"""Which seeds a search leaves out, and which sizes it has tried all the same.

A format's profiles go up to the statement's limits, where a naive reference may need hours. So a
profile whose cases have been slow rests until it is back within its share of the time, and so do
the larger ones. A seed is only ever skipped: it names the same input as before.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable

from stressdiff.context import Context
from stressdiff.model import Ending
from stressdiff.run.outcomes import Outcome
from stressdiff.text import plural

# A case is slow, or its reference is stopped, at these times plus a multiple of the quickest case.
_SLOW_S, _STOPPED_S, _QUICKEST_CASES = 0.05, 2.0, 4
_STOPPED_ON_GUESS_S = 0.5  # Guessed inputs are small, but an invalid one can make a program hang.
_FREE_S, _SLOW_SHARE = 0.3, 0.1  # for each profile's slow cases: at once, and of the time since
_GENERATING_S_PER_BYTE = 4e-7  # The worker does not time the generator.
_MOST_DROPPED_IN_A_ROW = 500  # After so many, a usable input is not to be expected.
_SMALL_PROFILES = 2  # On the first two, a crash of the reference is no matter of size.


class Skipping:
    """It skips nothing unless the inputs come from profiles that are ordered by size."""

    def __init__(self, context: Context, seed_of: Callable[[int], int]) -> None:
        self._context = context
        self._seed_of = seed_of
        definition = context.problem.definition
        profiles = definition.profiles if definition and not context.problem.generators else {}
        self._smaller = {name: profile.larger_than for name, profile in profiles.items()}
        self._size_limits = definition.size_limits if definition else {}
        self.is_active = any(self._smaller.values())
        self.skipped: set[int] = set()  # the numbers of the cases
        self._started = time.monotonic()
        self._quickest_s: float | None = None
        self._stopped_s = _STOPPED_ON_GUESS_S if context.problem.guess else _STOPPED_S
        self._slow_s: defaultdict[str, float] = defaultdict(float)  # by profile
        self._dropped_in_a_row = 0
        self._sizes: dict[str, int] = {}
        self._reasons: dict[str, None] = {}

    def runnable(self, numbers: range) -> range:
        """Skips the first cases while their profiles rest, and stops before the next such case."""
        if not self._slow_s or self._context.settings.profile:
            return numbers
        allowed_s = _FREE_S + _SLOW_SHARE * (time.monotonic() - self._started)
        slow = {name for name, spent_s in self._slow_s.items() if spent_s > allowed_s}
        start = numbers.start
        for number in numbers if slow else ():
            profile = self._profile(number)
            smaller = self._smaller[profile]
            if smaller and not slow.isdisjoint((profile, *smaller)):
                if number > start:
                    return range(start, number)
                self.skipped.add(number)
                self._reasons["larger inputs were slow to run"] = None
                start += 1
        return range(start, numbers.stop)

    @property
    def reference_time_s(self) -> float | None:
        """None stands for the usual limit, which also holds where the user has chosen."""
        settings = self._context.settings
        if not self.is_active or settings.profile or settings.helper_time_limit:
            return None
        time_s = self._stopped_s + _QUICKEST_CASES * (self._quickest_s or 0)
        return time_s if time_s < settings.helper_limits.time_s else None

    def has_tried(self, count: int) -> bool:
        """Whether any of the first cases was not skipped."""
        return any(number not in self.skipped for number in range(count))

    def has_new_sizes(self, number: int) -> bool:
        """The first cases are all reported, but may have none of the rare, large profiles."""
        return self.is_active and len(self._smaller[self._profile(number)]) + 2 >= len(
            self._smaller
        )

    def note_time(self, number: int, input_bytes: int, reference_us: int, solution_us: int) -> None:
        run_s = (reference_us + solution_us) / 1e6
        if solution_us:
            self._dropped_in_a_row = 0
            self._quickest_s = min(run_s, self._quickest_s or run_s)
        spent_s = run_s + input_bytes * _GENERATING_S_PER_BYTE
        if spent_s > _SLOW_S + _QUICKEST_CASES * (self._quickest_s or 0):
            self._slow_s[self._profile(number)] += spent_s

    def note_sizes(self, passed: Outcome) -> None:
        for name, size in zip(self._size_limits, map(int, passed.sizes.split())):
            self._sizes[name] = max(size, self._sizes.get(name, size))

    def drops(self, number: int, outcome: Outcome) -> bool:
        """Whether another program's error only means that this input cannot be used."""
        context, error = self._context, outcome.error
        if not (self.is_active and error) or self._dropped_in_a_row >= _MOST_DROPPED_IN_A_ROW:
            return False
        programs, profile = context.programs, self._profile(number)
        has_crashed = error.program == programs.reference and not error.run.clean
        if error.run.ending is Ending.OUT_OF_TIME:
            if self._quickest_s is None and self.reference_time_s is None:
                return False
            # A reference that has never finished may be slow at any size, as with a large sieve.
            self._stopped_s *= 2 if self._quickest_s is None else 1
            self._slow_s[profile] += 0 if has_crashed else error.run.elapsed_s
            reason = f"{error.program} was too slow on some"
        elif context.problem.guess and (has_crashed or error.program == programs.validator):
            reason = f"{error.program} {'crashed on' if has_crashed else 'refused'} some"
        elif has_crashed and list(self._smaller).index(profile) >= _SMALL_PROFILES:
            self._slow_s[profile] += self._stopped_s
            reason = f"{error.program} crashed on a large one"
            if reason not in self._reasons:
                context.log.warn(f"{error}, on seed {self._seed_of(number)} of profile {profile}")
        else:
            return False
        self._reasons[reason] = None
        self._dropped_in_a_row += 1
        self.skipped.add(number)
        return True

    def summary(self, skipped: int) -> str:
        """`N up to 30 (of 1,000), M up to 5; 12 seeds skipped: ...`"""
        sizes = ", ".join(
            f"{name} up to {size:,}" + f" (of {limit:,})" * (size < limit)
            for (name, size), limit in zip(self._sizes.items(), self._size_limits.values())
        )
        why = (
            f"{plural(skipped, 'seed')} skipped: {', and '.join(self._reasons)}" if skipped else ""
        )
        return "; ".join(filter(None, (sizes, why)))

    def _profile(self, number: int) -> str:
        return self._context.profile_of(self._seed_of(number))
