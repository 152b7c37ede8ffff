"""Large pieces, lasers and the square that turns, in a real browser."""

from tests.test_board_stories import DUEL, LASER, MAZE
from tests.test_page import InBrowser, page_of


class BoardsTest(InBrowser):
    sweep = True

    def boxes(self, selector):
        """Each rectangle's top left cell, and its height and width in cells."""
        return self.browser.evaluate(
            f"""[...document.querySelectorAll("{selector} > rect")].map((rect) => {{
                  const {{ e, f }} = rect.parentNode.transform.baseVal[0].matrix;
                  const sizes = [f, e, rect.height.baseVal.value, rect.width.baseVal.value];
                  return sizes.map((size) => Math.round(size / CELL));
                }})"""
        )

    def test_a_knight_is_one_rectangle_over_his_traps(self):
        self.browser.open(page_of("knights", DUEL))
        self.assertEqual(self.boxes(".before .block.lead"), [[1, 1, 1, 1]])
        self.assertEqual(self.boxes(".before .block.piece"), [[1, 2, 2, 1]])
        self.assertEqual(self.boxes(".after .block.piece"), [[1, 3, 2, 1]])
        self.assertEqual(len(self.browser.texts(".after .trap")), 2)
        self.browser.press("ArrowRight")
        self.assertEqual(self.boxes(".before .block.piece"), [[1, 3, 2, 1]])

    def test_a_laser_leaves_the_board_and_comes_back(self):
        self.browser.open(page_of("turret", LASER))
        self.assertEqual(self.browser.texts(".before .lead, .before .target"), ["1", "30"])
        self.assertEqual(len(self.browser.texts(".before .arrow.laser")), 3)
        self.assertEqual(self.browser.texts(".before .out"), [])

    def test_the_square_is_outlined_before_and_after_it_turns(self):
        self.browser.open(page_of("maze", MAZE))
        outlines = [self.boxes(f".{when} .outline") for when in ("before", "midway", "after")]
        self.assertEqual(outlines, [[], [[1, 1, 3, 3]], [[1, 1, 3, 3]]])
        self.assertEqual(self.browser.texts(".midway .wall"), ["1", "3"])
        self.assertEqual(self.browser.texts(".after .wall"), ["2"])
