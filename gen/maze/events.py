"""What each event of brute/maze_trace.h means, general before specific."""

from stressdiff.kit.definition import Event

EVENTS = {
    "second-turn": Event(
        "a game of more than one turn",
        "Walls, runners and the exit carry over from one second to the next.",
    ),
    "long-game": Event("a game that reaches turn 30", "K goes up to 100."),
    "biggest-board": Event("a maze with N = 10", "Rows and columns run from 1 to 10."),
    "most-runners": Event(
        "all 10 runners", "M goes up to 10, and the exit's line comes after theirs."
    ),
    "time-up": Event(
        "a game that lasts all K turns",
        "Exactly K seconds are played, and the last has its rotation too.",
    ),
    "rotation": Event(
        "a rotation",
        "The square turns clockwise with its walls, its runners and the exit: offset (i, j) goes "
        "to (j, side - 1 - i).",
    ),
    "escape": Event("a runner reaching the exit", "He leaves at once, and that step counts."),
    "turn-after-escape": Event(
        "a rotation after a runner has left",
        "A runner who has left does not move, and no square is chosen for him.",
    ),
    "stays-put": Event(
        "a runner whom walls hold back",
        "A step must bring him nearer to the exit. With none, he stays, and no step is counted.",
    ),
    "vertical-first": Event(
        "a runner who could get nearer in two ways", "Up or down comes before left or right."
    ),
    "vertical-blocked": Event(
        "a runner with a wall above or below, who goes sideways",
        "If the step up or down is a wall, he goes left or right, provided that it gets nearer.",
    ),
    "steps-onto-runner": Event(
        "a runner stepping onto another's cell",
        "Runners move all at once and never block each other; any number may share a cell.",
    ),
    "shared-cell": Event(
        "a turn that starts with two runners on one cell",
        "Each of them moves and is turned, and each one's step counts.",
    ),
    "runner-outside-square": Event(
        "a runner outside the square that turns", "Only what is inside the square turns."
    ),
    "wall-turned": Event(
        "a wall in the square that turns",
        "It turns with the square, and loses 1. Walls outside do not change.",
    ),
    "wall-crumbles": Event("a wall that falls to 0", "It becomes an empty cell, and stays at 0."),
    "big-square": Event(
        "a square of side 3 or more", "Offset (i, j) from its top left goes to (j, side - 1 - i)."
    ),
    "square-at-far-edge": Event(
        "a square that touches the last row or column",
        "A square may lie anywhere, as long as all of it is on the board.",
    ),
    "square-against-edge": Event(
        "a square that the top or left edge holds in place",
        "It goes as far up and left as it can, but all of it must be on the board.",
    ),
    "whole-board-turns": Event(
        "a square as large as the maze", "The square's side can be anything from 2 to N."
    ),
    "several-turned": Event(
        "several runners in the square that turns",
        "Every runner in the square is turned, exactly once.",
    ),
    "turned-onto-runner": Event(
        "a runner turned onto a cell where another stood",
        "All turn at the same moment, so each is turned exactly once.",
    ),
    "square-column-tie": Event(
        "smallest squares that differ only in their left column",
        "On the same top row, the smaller left column wins.",
    ),
    "square-row-tie": Event(
        "smallest squares with different top rows",
        "The smaller top row wins, and rows are compared before columns.",
    ),
    "nearest-is-not-in-square": Event(
        "a runner outside the square who is as near to the exit as any inside",
        "The square's side depends on the larger of the row gap and the column gap, not their sum.",
    ),
    "square-tie-between-runners": Event(
        "runners whose smallest squares have the same size",
        "Of all those squares, the one with the smaller top row wins, then the smaller left "
        "column.",
    ),
    "all-escaped": Event(
        "the last runner leaving",
        "The game ends at once, without a rotation, and the exit is printed where it is.",
    ),
}
