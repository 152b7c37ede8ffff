"""The words of a failure's report: the counterexample, then its explanation."""

from __future__ import annotations

from stressdiff.findings import Explanation, Finding, Result, Suspect
from stressdiff.model import Verdict
from stressdiff.report import layout
from stressdiff.report.drawing import draw_step
from stressdiff.report.style import Style
from stressdiff.store import ORIGINAL
from stressdiff.text import plural, printable, short_path

MOST_LINES_DRAWN = 48


def headline(result: Result, finding: Finding) -> str:
    seed, profile, file = finding.origin
    source = ", ".join(filter(None, (profile and f"profile {profile}", f"seed {seed}")))
    where = f"case {finding.case_number:,} ({source})"
    if file or seed is None:
        where = short_path(file) if file else "the given input"
        where += f" ({source})" if seed is not None else ""
    return printable(
        f"{result.problem}: {finding.failure.verdict.value.replace('-', ' ')} on {where}"
    )


def counterexample(result: Result, finding: Finding, style: Style, width: int) -> list[str]:
    failure = finding.failure
    lines = [style.bold(style.red(headline(result, finding))), _shrinking(result, finding), ""]
    token = finding.wrong_token
    name = (
        finding.token_names[token] if token is not None and token < len(finding.token_names) else ""
    )
    columns = {"input": layout.column(failure.input, width - 2)}
    if result.has_reference:
        columns["expected"] = layout.column(failure.expected, width // 2 - 3, token)
    columns["yours"] = layout.column(failure.run.stdout, width // 2 - 3, token, name)
    lines += layout.side_by_side(columns, width, style)
    for text in filter(None, (_difference(finding, name), _ending(finding), *cautions(finding))):
        lines += ["", *layout.paragraph(text, width)]
    return lines


def cautions(finding: Finding) -> list[str]:
    said = []
    if rate := finding.rate:
        said.append(
            f"This failure comes and goes (flaky): {rate.failed} of {rate.tried} runs of this "
            f"input failed ({rate.fraction:.0%}). The usual causes are an uninitialised variable, "
            "randomness, the order of a set, and threads."
        )
    if not finding.validity_checked:
        said.append(
            "Validity was not checked: this input was shrunk as text with no --validator, so make "
            f"sure that it keeps to the problem's rules. The original is saved too, as {ORIGINAL}."
        )
    return said + finding.hints


def explanation(finding: Finding, style: Style, width: int) -> list[str]:
    lines = ["", *layout.paragraph(finding.diagnosis, width)] if finding.diagnosis else []
    if not (found := finding.explanation):
        return lines
    drawn: list[str] = []
    first = min(found.wrong_step, len(found.play.steps)) + 1
    while first > 1:
        step = ["", *draw_step(found.play, first - 1, style, width - 2, brief=True)]
        if drawn and len(step) + len(drawn) > MOST_LINES_DRAWN:
            break
        drawn, first = step + drawn, first - 1
    skipped = f", from {found.play.unit} {first}" if first > 1 else ""
    lines += [
        "",
        *layout.paragraph(f"{wrong_step(finding, found)} The right play{skipped}:", width),
    ]
    lines += [f"  {line}".rstrip() for line in drawn]
    for index, suspect in enumerate(found.suspects):
        title, *rest = suspect_sentences(suspect, found, index == 0)
        lines += ["", *map(style.bold, layout.paragraph(title, width))]
        lines += [line for text in rest for line in layout.paragraph(text, width)]
    return lines + (["", *layout.paragraph(found.doubt, width)] if found.doubt else [])


def wrong_step(finding: Finding, found: Explanation) -> str:
    unit, step, played = found.play.unit, found.wrong_step, len(found.play.steps)
    is_wrong = finding.failure.verdict is Verdict.WRONG_ANSWER
    text = (
        f"Your {'output first goes wrong' if is_wrong else 'program first fails'} in {unit} {step}"
    )
    if step > played:
        return f"{text}, though all is over after {unit} {played}."
    if step > 1 and is_wrong:
        return f"{text}; the mistake itself may be earlier, and only show there."
    return f"{text}."


def suspect_sentences(suspect: Suspect, found: Explanation, first: bool) -> list[str]:
    steps = [step for step in suspect.steps if 0 < step <= found.wrong_step]
    when = f" ({found.play.unit} {', '.join(map(str, steps[-3:]))})" if steps else ""
    with_it, without_it = suspect.with_it, suspect.without_it
    return [
        f"{'Look at' if first else 'Or else'}: {suspect.event.what}{when}.",
        f"You fail {with_it.failed} of {with_it.tried} cases with that, "
        f"and {without_it.failed} of the other {without_it.tried}.",
        suspect.event.advice,
    ]


def _shrinking(result: Result, finding: Finding) -> str:
    effort = f"{plural(finding.shrink_runs, 'run')}, {finding.shrink_seconds:.1f} s"
    if result.interrupted and not finding.shrink_seconds:
        return (
            f"interrupted after {plural(finding.shrink_runs, 'run')}; this is the smallest so far"
        )
    if finding.failure.input == finding.original:
        return f"found nothing smaller in {effort}"
    before, after = finding.sizes
    if before == after:
        before, after = (
            plural(len(text), "byte") for text in (finding.original, finding.failure.input)
        )
    return f"shrunk from {before} to {after} in {effort}"


def _difference(finding: Finding, name: str) -> str:
    failure, token = finding.failure, finding.wrong_token
    if token is None:
        return ""
    expected, actual = (
        repr(words[token][:40])[1:] if token < len(words) else "the end of the output"
        for words in (failure.expected.split(), failure.run.stdout.split())
    )
    return (
        f"First difference, at {name or f'token {token + 1:,}'}: expected {expected}, got {actual}."
    )


def _ending(finding: Finding) -> str:
    if finding.detail and not finding.failure.summary:
        return f"It also wrote to stderr:\n{finding.detail}"
    return (
        finding.detail[:1].upper() + finding.detail[1:]
        if finding.failure.verdict is not Verdict.MEMORY_ERROR
        else finding.detail
    )
