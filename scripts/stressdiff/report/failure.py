"""The words of a failure's report: the counterexample, then its explanation."""

from __future__ import annotations

from stressdiff.model import Failure, Verdict
from stressdiff.report import layout
from stressdiff.report.drawing import draw_step
from stressdiff.report.style import Style
from stressdiff.report.summary import subject
from stressdiff.results import Counterexample, Explanation, Result, Suspect
from stressdiff.store import ORIGINAL
from stressdiff.text import plural, printable, short_path

MOST_LINES_DRAWN = 48


def headline(result: Result, finding: Counterexample) -> str:
    seed, profile, file, _ = finding.origin
    source = ", ".join(filter(None, (profile and f"profile {profile}", f"seed {seed}")))
    where = f"case {finding.case_number:,} ({source})"
    if file or seed is None:
        where = short_path(file) if file else "the given input"
        where += f" ({source})" if seed is not None else ""
    verdict = finding.failure.verdict.value.replace("-", " ")
    return printable(f"{subject(result)}: {verdict} on {where}")


def counterexample(result: Result, style: Style, width: int) -> list[str]:
    finding = result.counterexample
    assert finding
    lines = [style.bold(style.red(headline(result, finding))), _shrinking(result, finding), ""]
    token, names = finding.failure.wrong_token, result.description.token_names
    name = names[token] if token is not None and token < len(names) else ""
    lines += outputs(finding.failure, result.has_answer, name, style, width)
    said = (difference(finding.failure, name), _ending(result, finding), *cautions(result, finding))
    for text in filter(None, said):
        lines += ["", *layout.paragraph(text, width)]
    return lines


def outputs(failure: Failure, has_answer: bool, name: str, style: Style, width: int) -> list[str]:
    token = failure.wrong_token
    columns = {"input": layout.column(failure.input, width - 2)}
    if has_answer:
        columns["expected"] = layout.column(failure.expected, width // 2 - 3, token)
    columns["yours"] = layout.column(failure.run.stdout, width // 2 - 3, token, name)
    return layout.side_by_side(columns, width, style)


def cautions(result: Result, finding: Counterexample) -> list[str]:
    said = []
    if rate := finding.rate:
        often = f"{rate.failed:,} of {rate.tried:,} runs of this input failed"
        often += f" ({rate.fraction * 100:.2g}%)"
        if rate.failed == 1:
            often = f"it was seen once, in {rate.tried:,} runs of this input"
        said.append(
            f"This failure comes and goes (flaky): {often}. The usual causes are an uninitialised "
            "variable, randomness, the order of a set, and threads."
        )
    if not finding.validity_checked:
        said.append(
            "Validity was not checked: this input was shrunk as text with no --validator, so make "
            f"sure that it keeps to the problem's rules. The original is saved too, as {ORIGINAL}."
        )
    return [*said, *finding.hints, *result.description.hints]


def explanation(result: Result, style: Style, width: int) -> list[str]:
    finding, found = result.counterexample, result.explanation
    lines = ["", *layout.paragraph(found.diagnosis, width)] if found.diagnosis else []
    if not (finding and found.play and found.wrong_step):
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
    return lines + (
        ["", *layout.paragraph(found.why_no_suspect, width)] if found.why_no_suspect else []
    )


def wrong_step(finding: Counterexample, found: Explanation) -> str:
    assert found.play and found.wrong_step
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
    assert found.play and found.wrong_step
    steps = [step for step in suspect.steps if 0 < step <= found.wrong_step]
    when = f" ({found.play.unit} {', '.join(map(str, steps[-3:]))})" if steps else ""
    with_it, without_it = suspect.with_it, suspect.without_it
    return [
        f"{'Look at' if first else 'Or else'}: {suspect.event.what}{when}.",
        f"You fail {with_it.failed} of {with_it.tried} cases with that, "
        f"and {without_it.failed} of the other {without_it.tried}.",
        suspect.event.advice,
    ]


def _shrinking(result: Result, finding: Counterexample) -> str:
    runs = plural(finding.shrink_runs, "run")
    if finding.shrink_seconds is None:
        return f"interrupted after {runs}; this is the smallest so far"
    effort = f"{runs}, {finding.shrink_seconds:.1f} s"
    if finding.failure.input == finding.original:
        return f"found nothing smaller in {effort}"
    before, after = result.description.sizes
    if before == after:
        before, after = (
            plural(len(text), "byte") for text in (finding.original, finding.failure.input)
        )
    return f"shrunk from {before} to {after} in {effort}"


def difference(failure: Failure, name: str) -> str:
    token = failure.wrong_token
    if token is None:
        return ""
    expected, actual = (
        repr(words[token][:40])[1:] if token < len(words) else "the end of the output"
        for words in (failure.expected.split(), failure.run.stdout.split())
    )
    return (
        f"First difference, at {name or f'token {token + 1:,}'}: expected {expected}, got {actual}."
    )


def _ending(result: Result, finding: Counterexample) -> str:
    detail = result.description.detail
    if detail and not finding.failure.summary:
        return f"It also wrote to stderr:\n{detail}"
    if finding.failure.verdict is Verdict.MEMORY_ERROR:
        return detail
    return detail[:1].upper() + detail[1:]
