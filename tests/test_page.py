"""The replay page, in a real browser."""

import unittest

from stressdiff.report.model import Report, ShownCase, ShownPlay
from stressdiff.report.page import render_page
from stressdiff.results import Result
from tests.browser import SHIFT, Browser, find_chromium
from tests.plays import heavy, play_of, saved, traced
from tests.support import need

STUN = saved("rudolph", "stun")
CHAIN = saved("rudolph", "chain-off-board")


def page_of(problem, text, actual=None, wrong_step=None):
    """For plays that no small solution would lead to. The first token is the wrong one."""
    outputs = (actual.encode(), 0) if actual is not None else ()
    case = ShownCase(text.encode(), traced(problem, text)[1].encode(), *outputs)
    play = ShownPlay(play_of(problem, text), wrong_step)
    return render_page(Report(Result(problem), problem, case=case, play=play))


class FileTest(unittest.TestCase):
    def test_the_heaviest_plays_stay_small(self):
        self.assertLess(len(page_of("rudolph", heavy("rudolph"))), 1_000_000)
        self.assertLess(len(page_of("cube", heavy("cube"))), 250_000)

    def test_huge_output_is_cut(self):
        for actual in ("7 " * 1_000_000, "7" * 2_000_000):
            self.assertLess(len(page_of("rudolph", CHAIN, actual)), 60_000)


class BrowserTest(unittest.TestCase):
    sweep = True

    @classmethod
    def setUpClass(cls):
        need(find_chromium(), "Chromium is not installed")
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        requests = self.browser.seen("Network.requestWillBeSent")
        self.assertEqual([request["type"] for request in requests], ["Document"])

    def text(self, selector):
        (text,) = self.browser.texts(selector)
        return text

    def position(self):
        step = self.browser.evaluate("byId('step').value")
        return f"{self.text('#unit')} {step} {self.text('#count')}"

    def assert_shows(self, play, number):
        """The page rebuilds sentences and boards from packed data, so both are compared."""
        step = play.steps[number - 1]
        self.assertEqual(self.position(), f"{play.unit} {number} of {len(play.steps)}")
        sentences = [text.replace("\xa0", " ") for text in self.browser.texts("#sentences li")]
        self.assertEqual(sentences, step.sentences)
        marks = self.browser.evaluate(
            """[...document.querySelector(".after").querySelectorAll(".mark")].map((mark) =>
               [mark.getAttribute("transform"), mark.querySelector("text").textContent])"""
        )
        wanted = {
            f"translate({column * 100} {row * 100})": mark.text
            for (row, column), mark in step.boards[0].marks.items()
        }
        self.assertEqual(dict(marks), wanted)

    def test_it_opens_on_the_wrong_step_and_steps_by_key_button_and_slider(self):
        play = play_of("rudolph", STUN)
        last = len(play.steps)
        self.browser.open(page_of("rudolph", STUN, "0 0\n", 3))
        self.assert_shows(play, 3)
        for key, number in [
            ("ArrowLeft", 2),
            ("Home", 1),
            ("ArrowLeft", 1),
            ("ArrowRight", 2),
            ("End", last),
            ("ArrowRight", last),
            ("KeyW", 3),
        ]:
            self.browser.press(key)
            self.assert_shows(play, number)
        for button, number in (("#first", 1), ("#next", 2), ("#wrong", 3), ("#back", 2)):
            self.browser.click(button)
            self.assert_shows(play, number)
        self.browser.click("#slider", across=0.99)
        self.assert_shows(play, last)
        self.browser.press("ArrowLeft")  # the slider has the focus now, and must not step as well
        self.assert_shows(play, last - 1)

    def test_play_runs_to_the_end_and_stops(self):
        self.browser.open(page_of("rudolph", saved("rudolph", "blocked-santa")))
        self.browser.press("KeyP")
        self.browser.evaluate("new Promise((done) => setTimeout(done, PLAY_INTERVAL_MS + 100))")
        self.assertEqual((self.position(), self.text("#play")), ("turn 2 of 2", "Play"))

    def test_arrows_and_the_first_difference(self):
        self.browser.open(page_of("rudolph", CHAIN, "0 3\n", 1))
        for kind in ("move", "throw", "push"):
            self.assertEqual(len(self.browser.texts(f"#boards .arrow.{kind}")), 1)
        self.assertEqual(self.text("#boards .out"), "out")
        self.assertEqual(self.browser.texts("tr.first > *"), ["santa 2", "2", "2", "3"])

    def test_a_wrong_step_after_the_game_has_ended(self):
        self.browser.open(page_of("rudolph", saved("rudolph", "all-out"), "", 2))
        self.assertEqual(self.position(), "turn 1 of 1")
        self.assertEqual(self.text("#wrong"), "Goes wrong after turn 1")

    def test_light_and_dark(self):
        for scheme, is_dark in (("light", False), ("dark", True)):
            self.browser.open(page_of("rudolph", CHAIN), scheme=scheme)
            red = "getComputedStyle(document.body).{}.match(/\\d+/)[0] < 128"
            self.assertEqual(self.browser.evaluate(red.format("backgroundColor")), is_dark)
            self.assertEqual(self.browser.evaluate(red.format("color")), not is_dark)

    def test_the_heavy_inputs_on_a_narrow_window(self):
        for problem in ("rudolph", "cube"):
            play = play_of(problem, heavy(problem))
            self.browser.open(page_of(problem, heavy(problem), "x" * 99, 990), width=360)
            self.assertLess(len(self.browser.texts(".axis text")), 60)
            self.browser.press("KeyZ")
            self.assert_shows(play, 990)
            self.browser.press("ArrowRight", SHIFT)
            self.assert_shows(play, 1000)
            self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)
