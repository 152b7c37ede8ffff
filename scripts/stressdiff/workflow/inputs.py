"""Inputs that come from files: the user's own, saved findings and regression cases."""

from __future__ import annotations

import re
import sys
from pathlib import Path

from stressdiff.kit.tokens import InvalidInput
from stressdiff.model import MEGABYTE, CannotJudge
from stressdiff.problem import Bundled
from stressdiff.settings import LARGEST_INPUT_BYTES
from stressdiff.store import Makers, Saved, Store
from stressdiff.text import decode_pasted, plural, read_file, short_path
from stressdiff.workflow.stage import Stage

LARGEST_BUNDLED_INPUT_BYTES = 4 * MEGABYTE


def read_input(file: Path | None, bundled: Bundled | None) -> bytes:
    """However it was saved or pasted. With no file, from stdin."""
    largest = LARGEST_BUNDLED_INPUT_BYTES if bundled else LARGEST_INPUT_BYTES
    if not file and sys.stdin.isatty():
        print("Paste the input, then press Enter and Ctrl-D.", file=sys.stderr)
    data = read_file(file, "the input", largest)
    name = short_path(file) if file else "the input"
    if bundled:
        try:
            return bundled.tidy(data)
        except InvalidInput as error:
            raise CannotJudge(f"{name} is not a valid input for {bundled.name}: {error}") from None
    # Of an unknown format we know only that judges end lines bare, and the file with one newline.
    text = re.sub(r"[ \t]+$", "", decode_pasted(data), flags=re.M).strip("\n")
    if not text:
        raise CannotJudge(f"{name} is empty")
    return text.encode() + b"\n"


def runnable_saved_cases(stage: Stage, store: Store) -> list[tuple[Saved, bytes]]:
    cases, foreign = [], 0
    for saved in store.saved_cases():
        if not _is_of_this_problem(stage, saved, store.makers):
            foreign += 1
            continue
        # A case that may be invalid must not go on blaming a solution that has been fixed.
        path = saved.path if saved.validity_checked else saved.original_path
        try:
            if stage.problem.bundled:
                cases.append((saved, read_input(path, stage.problem.bundled)))
            else:
                cases.append((saved, read_file(path, "the saved case", LARGEST_INPUT_BYTES)))
        except CannotJudge as error:
            stage.note(f"skipped a saved case: {error}")
    if foreign:
        stage.note(
            f"skipped {plural(foreign, 'saved case')} in {short_path(store.folder)} "
            "from another generator, or another version of it"
        )
    return cases


def regression_cases(stage: Stage) -> list[tuple[Path, bytes]]:
    """None when the user names the cases to run."""
    bundled, settings = stage.problem.bundled, stage.settings
    if not bundled or settings.seed is not None or settings.profile or settings.gen:
        return []
    return [(path, read_input(path, bundled)) for path in bundled.regression_cases()]


def _is_of_this_problem(stage: Stage, saved: Saved, now: Makers) -> bool:
    """The folder may have served another problem, or a generator whose inputs were invalid."""
    then = saved.makers
    if not then:
        return True  # The user put it there.
    if stage.problem.bundled:
        return then.problem == now.problem
    if then.generator_sha256 and then.generator_sha256 == now.generator_sha256:
        # The generator's file is as it was, but a module or header beside it may not be.
        generator = stage.crew.lead.generator
        remade = generator.remake(saved.origin) if generator else None
        if remade is None or remade == saved.original_path.read_bytes():
            return True
    same_reference = bool(then.reference_sha256) and then.reference_sha256 == now.reference_sha256
    return same_reference and bool(stage.settings.validator or not then.generator_sha256)
