"""The traced references, and the stories told from their traces."""

import random
import unittest

from stressdiff.kit.play import Arrow, Mark
from stressdiff.problem import load_bundled
from tests.plays import ROOT, case_of, heavy, play_of, run, saved, story_of, traced

PROBLEMS = ("rudolph", "cube")


def as_text(*lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def random_game(rng):
    side = rng.randint(3, 7)
    cells = [(row + 1, column + 1) for row in range(side) for column in range(side)]
    start, *places = rng.sample(cells, rng.randint(2, 9))
    santas = [(number, *cell) for number, cell in enumerate(places, 1)]
    powers = rng.randint(1, 3), rng.randint(1, 3)
    return as_text((side, rng.randint(1, 12), len(santas), *powers), start, *santas)


def random_walk(rng):
    rows, columns = rng.randint(1, 4), rng.randint(1, 4)
    grid = [[rng.randint(0, 3) for _ in range(columns)] for _ in range(rows)]
    row, column = rng.randrange(rows), rng.randrange(columns)
    grid[row][column] = 0
    return as_text((rows, columns, row, column, 30), *grid, rng.choices((1, 2, 3, 4), k=30))


def inputs(problem):
    rng = random.Random(1)
    make = {"rudolph": random_game, "cube": random_walk}[problem]
    cases = [path.read_text() for path in sorted((ROOT / "cases" / problem).glob("*.in"))]
    return [*cases, heavy(problem), *(make(rng) for _ in range(60))]


def events_of(problem, text):
    return {words[1] for words in traced(problem, text)[0] if words[0] == "event"}


def told(problem, text, step):
    return " ".join(play_of(problem, text).steps[step - 1].sentences)


class TraceTest(unittest.TestCase):
    def test_the_three_builds_agree(self):
        for problem in PROBLEMS:
            for text in inputs(problem):
                with self.subTest(text=text[:80]):
                    plain, counted = run(problem, text), run(problem, text, "-DTRACE_EVENTS")
                    self.assertEqual(plain.stderr, "")
                    self.assertEqual(counted.stdout, plain.stdout)
                    self.assertEqual(traced(problem, text)[1], plain.stdout)
                    self.assertEqual(set(counted.stderr.split()), events_of(problem, text))

    def test_every_event_is_explained_and_reachable(self):
        for problem in PROBLEMS:
            seen = set().union(*(events_of(problem, text) for text in inputs(problem)))
            self.assertEqual(seen, set(story_of(problem).events))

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
        ]:
            with self.subTest(name):
                self.assertIn(event, events_of(problem, saved(problem, name)))


class AnyStoryTest(unittest.TestCase):
    def test_every_output_token_has_a_name(self):
        for problem in PROBLEMS:
            for text in inputs(problem):
                answer = traced(problem, text)[1].split()
                self.assertEqual(len(play_of(problem, text).token_names), len(answer))

    def test_a_prefix_plays_the_same_first_steps(self):
        for problem in PROBLEMS:
            story, write = story_of(problem), load_bundled(problem).definition.write
            prefix = story.prefix(case_of(problem, heavy(problem)), 7)
            self.assertEqual(story.length(prefix), 7)
            whole = play_of(problem, heavy(problem))
            self.assertEqual(play_of(problem, write(prefix)).steps, whole.steps[:7])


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

    def test_the_last_totals_are_the_answer(self):
        for text in inputs("rudolph"):
            totals = play_of("rudolph", text).steps[-1].totals
            self.assertEqual(list(map(str, totals)), traced("rudolph", text)[1].split())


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
