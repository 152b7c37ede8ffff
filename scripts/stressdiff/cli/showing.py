"""The commands that only show something: list, gen and trace."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from stressdiff.build.tools import Tools
from stressdiff.cli.arguments import user_path
from stressdiff.explain.tracer import trace_of
from stressdiff.model import CannotJudge
from stressdiff.problem import OWN_PROBLEM, Problem, bundled_names, load_bundled, make_problem
from stressdiff.report import layout
from stressdiff.report.drawing import draw_step
from stressdiff.report.style import Style
from stressdiff.settings import Settings, fresh_seed
from stressdiff.store import write_atomically
from stressdiff.text import as_text, quote, short_path
from stressdiff.workflow.inputs import read_input
from stressdiff.workflow.stage import Stage
from stressdiff.workspace import open_workspace


def list_problems(*, as_json: bool) -> None:
    for name in bundled_names():
        definition = load_bundled(name).definition
        about = {profile: each.about for profile, each in definition.profiles.items()}
        if as_json:
            print(json.dumps({"problem": name, "title": definition.title, "profiles": about}))
            continue
        print(f"{name}: {definition.title}")
        for profile, text in about.items():
            print(f"  {profile:<9}{text}")


def print_input(words: Sequence[str], settings: Settings, *, as_json: bool) -> None:
    if len(words) > 1 or not (words or settings.gen):
        raise CannotJudge(f"gen takes one problem ({', '.join(bundled_names())}), or --gen")
    seed = fresh_seed() if settings.seed is None else settings.seed
    if settings.gen:
        name, profile, text = OWN_PROBLEM, None, _own_input(settings.gen, seed, settings)
    else:
        bundled = make_problem(words[0], Settings(profile=settings.profile)).bundled
        assert bundled
        name, profile = bundled.name, settings.profile or bundled.definition.profile_of(seed)
        text = bundled.write(bundled.definition.generate(profile, seed))
    if as_json:
        print(
            json.dumps({"problem": name, "profile": profile, "seed": seed, "input": as_text(text)})
        )
        return
    if settings.seed is None:
        print(f"seed {seed}" + (f", profile {profile}" if profile else ""), file=sys.stderr)
    sys.stdout.buffer.write(text)


def show_trace(words: Sequence[str], html: Path | None, *, as_json: bool) -> None:
    if len(words) != 2:
        raise CannotJudge("trace takes a problem and an input's file, or - for stdin")
    bundled = load_bundled(words[0])
    story = bundled.definition.story
    if not story:
        raise CannotJudge(f"{bundled.name} has no story to trace")
    text = read_input(None if words[1] == "-" else user_path(words[1]), bundled)
    with open_workspace() as workspace:
        stage = Stage(Tools(workspace), make_problem(bundled.name, Settings()), Settings(), print)
        trace, answer = trace_of(stage.tracer, text)
    play = story.tell(bundled.parse(text.decode()), trace)
    if html:
        from stressdiff.report.page import render_page

        write_atomically(html, render_page(play, bundled.definition.title, text.decode()).encode())
    if as_json:
        steps = [step.sentences for step in play.steps]
        print(json.dumps({"problem": bundled.name, "steps": steps, "output": answer}))
    elif html:
        print(f"wrote {quote(short_path(html))}")
    else:
        style, width = Style.for_stream(sys.stdout), layout.screen_width()
        for number in range(1, len(play.steps) + 1):
            print(*draw_step(play, number, style, width), "", sep="\n")
        print(style.bold("output"), answer or "(nothing)\n", sep="\n", end="")


def _own_input(source: Path, seed: int, settings: Settings) -> bytes:
    with open_workspace() as workspace:
        stage = Stage(Tools(workspace), Problem(OWN_PROBLEM, None, source, None), settings, print)
        made = stage.lone_generator(source).make([seed], fresh=True)[0]
    if made.fault:
        raise made.fault.error(f"on seed {seed}")
    return made.text
