"""The traced references, and the stories told from their traces."""

import functools
import re
import unittest

from stressdiff.kit.play import Arrow, Mark
from stressdiff.problem import load_bundled
from tests.plays import ROOT, WITH_STORIES, case_of, play_of, run, saved, story_of, traced


@functools.cache
def inputs(problem):
    definition = load_bundled(problem).definition
    cases = [path.read_text() for path in sorted((ROOT / "cases" / problem).glob("*.in"))]
    generated = (definition.generate(definition.profile_of(seed), seed) for seed in range(12))
    story = definition.story
    short = (story.prefix(case, min(story.length(case), 30)) for case in generated)
    return [*cases, *map(definition.write, short)]


def events_of(problem, text):
    return {words[1] for words in traced(problem, text)[0] if words[0] == "event"}


def told(problem, text, step):
    return " ".join(play_of(problem, text).steps[step - 1].sentences)


class TraceTest(unittest.TestCase):
    def test_the_three_builds_agree(self):
        for problem in WITH_STORIES:
            for text in inputs(problem):
                with self.subTest(text=text[:80]):
                    plain, counted = run(problem, text), run(problem, text, "-DTRACE_EVENTS")
                    self.assertEqual(plain.stderr, "")
                    self.assertEqual(counted.stdout, plain.stdout)
                    self.assertEqual(traced(problem, text)[1], plain.stdout)
                    self.assertEqual(set(counted.stderr.split()), events_of(problem, text))

    def test_every_event_is_explained(self):
        """test_agreement.py sees that each is reached."""
        for problem in WITH_STORIES:
            sources = "".join(path.read_text() for path in ROOT.glob(f"brute/{problem}[._]*"))
            reported = re.findall(r'EVENT(?:_IF)?\([^"]*"([^"]+)"\);', sources)
            self.assertEqual(set(reported), set(story_of(problem).events))

    def test_each_regression_case_shows_its_event(self):
        for problem, name, event in [
            ("rudolph", "all-out", "all-out-early"),
            ("rudolph", "blocked-santa", "stays-put"),
            ("rudolph", "chain-off-board", "chain-off-board"),
            ("rudolph", "infinity-2501", "best-is-2500"),
            ("rudolph", "infinity-n-squared", "best-is-far"),
            ("rudolph", "lands-on-own-cell", "lands-on-own-cell"),
            ("rudolph", "stun", "stun-ends"),
            ("rudolph", "target-tie", "target-tie"),
            ("rudolph", "unsorted-ids", "unsorted-ids"),
            ("cube", "first-move-blocked", "first-move-blocked"),
            ("cube", "one-branch-swaps-faces", "west-onto-zero"),
            ("cube", "only-blocked-moves", "no-output"),
            ("cube", "start-swapped", "start-off-diagonal"),
            ("knights", "last-branch-decides", "one-branch-blocked"),
            ("knights", "dead-knight-obeys", "order-to-overkilled"),
            ("knights", "dead-knight-stays", "enters-freed-cell"),
            ("knights", "hurt-for-each-route", "two-routes-hurt"),
            ("knights", "side-neighbours-move", "side-contact"),
            ("knights", "wide-stack", "wide-stack"),
            ("turret", "above-5000", "weakest-above-5000"),
            ("turret", "being-hit-counts-as-attack", "tie-after-hit"),
            ("turret", "laser-up-before-left", "laser-tie"),
            ("turret", "no-stop-when-one-left", "one-left"),
            ("turret", "shell-hurts-attacker", "shell-beside-attacker"),
            ("maze", "first-nearest-runners-square", "square-tie-between-runners"),
            ("maze", "runners-merge", "shared-cell"),
            ("maze", "square-from-walking-distance", "nearest-is-not-in-square"),
            ("maze", "turns-after-last-escape", "all-escaped"),
        ]:
            with self.subTest(name):
                self.assertIn(event, events_of(problem, saved(problem, name)))


class AnyStoryTest(unittest.TestCase):
    def test_every_output_token_has_a_name(self):
        for problem in WITH_STORIES:
            for text in inputs(problem):
                answer = traced(problem, text)[1].split()
                self.assertEqual(len(play_of(problem, text).token_names), len(answer))

    def test_a_prefix_plays_the_same_first_steps(self):
        for problem in WITH_STORIES:
            story = story_of(problem)
            text = max(inputs(problem), key=lambda each: len(play_of(problem, each).steps))
            prefix = story.prefix(case_of(problem, text), 2)
            self.assertEqual(story.length(prefix), 2)
            steps = play_of(problem, load_bundled(problem).write(prefix).decode()).steps
            self.assertEqual(steps, play_of(problem, text).steps[:2])

    def test_the_last_totals_are_the_answer(self):
        for problem in WITH_STORIES:
            for text in inputs(problem):
                if totals := play_of(problem, text).steps[-1].totals:
                    self.assertEqual(list(map(str, totals)), traced(problem, text)[1].split())


class RudolphStoryTest(unittest.TestCase):
    def test_a_chain_off_the_board(self):
        (step,) = play_of("rudolph", saved("rudolph", "chain-off-board")).steps
        self.assertEqual(
            step.sentences,
            [
                "Rudolph picks santa 2 at (2, 1), the nearest (distance 1).",
                "Rudolph steps up to (2, 1) and hits santa 2.",
                "Santa 2 gains 1, is stunned through turn 2 and is thrown 1 cell up to (1, 1).",
                "Santa 2 lands on santa 1, who is pushed up to (0, 1).",
                "That is off the board: santa 1 is out, and keeps his score.",
                "Santa 2 is stunned and waits for turn 3.",
                "Santa 2 is still in and gains 1.",
                "Scores so far, in id order: 0 2",
            ],
        )
        self.assertEqual([arrow.kind for arrow in step.arrows], ["move", "throw", "push"])
        self.assertEqual(step.arrows[-1], Arrow((1, 1), (0, 1), "push"))
        self.assertEqual(
            step.boards[0].marks, {(2, 1): Mark("R", "lead"), (1, 1): Mark("2", "idle")}
        )

    def test_each_rule_has_its_words(self):
        for text, turn, words in [
            ("3 1 2 1 1\n2 2\n1 3 1\n2 1 3\n", 1, "the larger row wins: Rudolph picks santa 1"),
            ("3 1 2 1 1\n2 2\n1 3 1\n2 3 3\n", 1, "the larger column wins: Rudolph picks santa 2"),
            ("3 1 3 1 1\n2 2\n1 3 1\n2 3 3\n3 1 1\n", 1, "Santas 1, 2 and 3 are equally near"),
            ("4 1 1 1 1\n1 4\n1 4 1\n", 1, "right is as near, but up comes first"),
            ("5 1 2 1 1\n1 1\n1 4 3\n2 3 3\n", 1, "(santa 2 is there), so he steps left"),
            (
                saved("rudolph", "blocked-santa"),
                1,
                "cannot go left (santa 1 is there), so he stays",
            ),
            (saved("rudolph", "lands-on-own-cell"), 1, "(1, 3), the cell he just left"),
            ("9 3 1 4 1\n1 1\n1 1 2\n", 3, "Santa 1, no longer stunned, steps left"),
            (saved("rudolph", "all-out"), 1, "Every santa is out, so the game ends."),
        ]:
            with self.subTest(words):
                self.assertIn(words, told("rudolph", text, turn))

    def test_the_play_ends_when_all_are_out(self):
        self.assertEqual(len(play_of("rudolph", saved("rudolph", "all-out")).steps), 1)

    def test_a_santa_is_drawn_stunned_until_the_turn_he_misses(self):
        steps = play_of("rudolph", "9 3 1 4 1\n1 1\n1 1 2\n").steps
        self.assertEqual([step.boards[0].marks[1, 6].role for step in steps[:2]], ["idle", "piece"])


class CubeStoryTest(unittest.TestCase):
    def test_a_blocked_move_changes_and_prints_nothing(self):
        text = saved("cube", "first-move-blocked")
        play = play_of("cube", text)
        self.assertIn("Rolling east (1) from (1, 0) would leave the grid.", told("cube", text, 1))
        self.assertEqual(play.steps[0].boards, play.start)
        self.assertEqual(play.token_names[0], "line 1 (move 2)")

    def test_a_value_is_picked_up_carried_and_copied(self):
        text = "1 2 0 0 3\n0 7\n1 2 1\n"
        self.assertIn("the bottom face takes 7 (it held 0)", told("cube", text, 1))
        self.assertIn("both hold 0", told("cube", text, 2))
        self.assertIn("copies the bottom face's 7; the face keeps it", told("cube", text, 3))
        cells = [step.boards[0].marks[0, 1].text for step in play_of("cube", text).steps]
        self.assertEqual(cells, ["0", "0", "7"])

    def test_the_bottom_face_ends_up_behind_the_cube(self):
        for move, behind in ((1, "west"), (2, "east"), (3, "south"), (4, "north")):
            text = f"3 3 1 0 2\n0 0 0\n0 7 0\n0 0 0\n1 {move}\n"
            net = play_of("cube", text).steps[1].boards[1]
            faces = [net.labels[place] for place, mark in net.marks.items() if mark.text == "7"]
            self.assertEqual(faces, [behind])
            self.assertIn(f"its {behind} face comes to the top", told("cube", text, 2))

    def test_the_top_faces_are_the_answer(self):
        for text in inputs("cube"):
            play = play_of("cube", text)
            tops = [play.steps[move - 1].boards[1].marks[1, 1].text for move in play.token_steps]
            self.assertEqual(tops, traced("cube", text)[1].split())
