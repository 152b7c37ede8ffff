"""The reference's own account of a case, from its -DTRACE build."""

from __future__ import annotations

from stressdiff.kit.definition import Trace
from stressdiff.model import Request
from stressdiff.run.actor import Actor


def trace_of(tracer: Actor, text: bytes) -> tuple[Trace, str]:
    """The trace, and the answer that was printed among it."""
    run = tracer.run_fresh(Request(text))
    if not run.clean:
        raise tracer.role.fault(run).error("while tracing")
    lines = run.stdout.decode().splitlines(keepends=True)
    trace = [line[1:].split() for line in lines if line.startswith("@")]
    return trace, "".join(line for line in lines if not line.startswith("@"))


def steps_by_event(trace: Trace) -> dict[str, list[int]]:
    """Step 0 stands for the input itself."""
    steps: dict[str, list[int]] = {}
    step = 0
    for kind, *words in trace:
        if kind == "step":
            step = int(words[0])
        elif kind == "event" and step not in steps.setdefault(words[0], [])[-1:]:
            steps[words[0]].append(step)
    return steps
