"""What each event of brute/cube_trace.h means, general before specific."""

from stressdiff.kit.definition import Event

EVENTS = {
    "long-walk": Event("100 moves or more", "K goes up to 1,000."),
    "longest-walk": Event(
        "all 1,000 moves", "All the moves are on one line, which is then 2,000 characters long."
    ),
    "big-grid": Event("a grid with a side longer than 10", "N and M go up to 20."),
    "biggest-grid": Event(
        "a grid with a side of 20", "Rows and columns count from 0, so the last is 19."
    ),
    "thin-grid": Event(
        "a grid of one row or one column",
        "Both moves across the grid would leave it, so they are skipped.",
    ),
    "not-square": Event("a grid that is not square", "The grid has N rows of M numbers each."),
    "bounds-not-square": Event(
        "a move that swapping N and M would wrongly allow or block",
        "Rows run from 0 to N-1, and columns from 0 to M-1.",
    ),
    "start-off-diagonal": Event(
        "a start with x different from y", "x is the row and y the column."
    ),
    "roll-east": Event(
        "a roll to the east",
        "Move 1 adds 1 to the column; the top face goes east and the west face comes up.",
    ),
    "roll-west": Event(
        "a roll to the west",
        "Move 2 takes 1 from the column; the top face goes west and the east face comes up.",
    ),
    "roll-north": Event(
        "a roll to the north",
        "Move 3 takes 1 from the row; the top face goes north and the south face comes up.",
    ),
    "roll-south": Event(
        "a roll to the south",
        "Move 4 adds 1 to the row; the top face goes south and the north face comes up.",
    ),
    "move-blocked": Event(
        "a move that would leave the grid",
        "It is skipped altogether: the cube does not move or turn, and nothing is printed.",
    ),
    "blocked-east": Event(
        "a move blocked by the east wall",
        "The last column is M-1, so the move is skipped and nothing is printed.",
    ),
    "blocked-west": Event(
        "a move blocked by the west wall",
        "The first column is 0, so the move is skipped and nothing is printed.",
    ),
    "blocked-north": Event(
        "a move blocked by the north wall",
        "The first row is 0, so the move is skipped and nothing is printed.",
    ),
    "blocked-south": Event(
        "a move blocked by the south wall",
        "The last row is N-1, so the move is skipped and nothing is printed.",
    ),
    "blocked-with-value": Event(
        "a blocked move while the cube carries a value",
        "In a blocked move, the faces do not turn and nothing is copied.",
    ),
    "roll-after-blocked": Event(
        "a roll that follows a blocked move",
        "A blocked move changes nothing, and the walk goes on from the same cell.",
    ),
    "first-move-blocked": Event(
        "a blocked first move",
        "It is skipped like any other. The cube stays at its start, with 0 on every face.",
    ),
    "no-output": Event("a walk in which every move is blocked", "Nothing at all is printed."),
    "cell-to-face": Event(
        "a roll onto a cell that is not 0",
        "The bottom face takes the cell's value, and the cell becomes 0.",
    ),
    "face-to-cell": Event(
        "a roll onto a cell that holds 0",
        "The cell takes the bottom face's value, and the face keeps it.",
    ),
    "value-on-top": Event(
        "a value other than 0 reaching the top",
        "What is printed is the top face after the roll. It was the face at the back of the roll.",
    ),
    "east-onto-zero": Event(
        "a roll east onto a 0 while the cube carries a value",
        "The faces turn the same way whatever the cell holds: the top goes east, and the west "
        "face comes up.",
    ),
    "west-onto-zero": Event(
        "a roll west onto a 0 while the cube carries a value",
        "The faces turn the same way whatever the cell holds: the top goes west, and the east "
        "face comes up.",
    ),
    "north-onto-zero": Event(
        "a roll north onto a 0 while the cube carries a value",
        "The faces turn the same way whatever the cell holds: the top goes north, and the south "
        "face comes up.",
    ),
    "south-onto-zero": Event(
        "a roll south onto a 0 while the cube carries a value",
        "The faces turn the same way whatever the cell holds: the top goes south, and the north "
        "face comes up.",
    ),
    "value-to-cell": Event(
        "a value other than 0 copied from the cube to a cell",
        "It is a copy: the cell and the face both hold the value afterwards.",
    ),
    "copied-face-on-top": Event(
        "a face reaching the top after a cell copied it",
        "The face keeps its value when a cell copies it.",
    ),
    "face-overwritten": Event(
        "a face that holds a value landing on a cell that is not 0",
        "The face's old value is lost, and the cell becomes 0.",
    ),
    "overwritten-face-on-top": Event(
        "a face reaching the top after a cell replaced its value",
        "A cell that is not 0 always replaces the bottom face, even one that holds a value.",
    ),
    "cell-equals-face": Event(
        "a roll onto a cell with the same value as the bottom face, other than 0",
        "The cell still becomes 0; the rule asks only whether the cell is 0.",
    ),
    "cell-revisited": Event(
        "the cube coming back to a cell", "Every landing can change the cell, and the change lasts."
    ),
    "cleared-cell-revisited": Event(
        "the cube coming back to a cell whose value it picked up",
        "The cell became 0 when the cube took its value.",
    ),
    "written-cell-revisited": Event(
        "the cube coming back to a cell that it wrote on",
        "The cell holds the copied value now, so the cube picks it up and the cell becomes 0.",
    ),
    "cleared-cell-shows": Event(
        "a face reaching the top after it landed on a cell that the cube had emptied",
        "A cell becomes 0 when the cube takes its value, so that value is not picked up again.",
    ),
    "written-cell-shows": Event(
        "a face reaching the top with a value that the cube had left on a cell",
        "A cell that holds 0 takes the bottom face's value, and keeps it until the cube comes "
        "back.",
    ),
}
