"""The words for a run without a failure: what was tried, and what never came up."""

from __future__ import annotations

from stressdiff.findings import Result, Search
from stressdiff.text import plural, short_path

MOST_NAMED = 3


def headline(result: Result) -> str:
    if result.interrupted:
        return f"{result.problem}: interrupted; no failure in {plural(result.cases, 'case')} so far"
    if not result.searches:
        return (
            f"{result.problem}: no difference found; the solution passes this input, so there is "
            "nothing to shrink"
        )
    return (
        f"{result.problem}: no difference found in {plural(result.cases, 'case')}, "
        f"{result.seconds:.1f} s"
    )


def facts(result: Result) -> list[tuple[str, str]]:
    rows = [("checked", result.checked)]
    rows += [("seeds", _seeds(search)) for search in result.searches if search.cases]
    widest = max(result.searches, key=lambda search: search.cases, default=Search())
    if widest.profiles:
        counts = (f"{name} {count:,}" for name, count in sorted(widest.profiles.items()))
        rows.append(("profiles", ", ".join(counts)))
    if result.stored_cases and result.searches:
        rows.append(("also", plural(result.stored_cases, "saved or regression case")))
    if result.events:
        rows.append(("events", _coverage(result)))
    return rows


def fixed(result: Result) -> str:
    names = [short_path(path) for path in result.fixed[:MOST_NAMED]]
    more = len(result.fixed) - len(names)
    passes = "now passes" if len(result.fixed) == 1 else "now pass"
    return ", ".join(names) + (f" and {more} more" if more else "") + f" {passes}"


def _seeds(search: Search) -> str:
    last = search.first_seed + search.cases - 1
    seeds = f"{search.first_seed} to {last}" if search.cases > 1 else str(last)
    if search.watcher:
        return f"{seeds} under {search.watcher} ({plural(search.cases, 'case')})"
    return seeds


def _coverage(result: Result) -> str:
    seen = {name: count for name, count in result.events.items() if count}
    never = [name for name in result.events if name not in seen]
    if never:
        return f"exercised {len(seen)} of {len(result.events)}; never: {', '.join(never)}"
    rarest = sorted(seen, key=seen.__getitem__)[:MOST_NAMED]
    counts = ", ".join(f"{name} ({seen[name]:,})" for name in rarest)
    return f"exercised all {len(seen)}; the rarest: {counts}"
