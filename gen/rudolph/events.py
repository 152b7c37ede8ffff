"""What each event of brute/rudolph_trace.h means, general before specific."""

from __future__ import annotations

from stressdiff.kit.definition import Event

EVENTS: dict[str, Event] = {
    "second-turn": Event(
        "a game of more than one turn",
        "Positions, stuns and scores carry over between turns; check what you reset, and when.",
    ),
    "turns-run-out": Event(
        "a game that lasts all M turns",
        "Play exactly M turns; the usual slips are one turn too few or too many, or a count left "
        "in from the sample.",
    ),
    "long-game": Event(
        "a game that reaches turn 100",
        "A game can last 1,000 turns; check arrays indexed by turn and any fixed turn count.",
    ),
    "longest-game": Event(
        "a game that reaches turn 1,000",
        'Turn 1,000 is played and a stun can run past it; check arrays and "never" markers sized '
        "1,000.",
    ),
    "unsorted-ids": Event(
        "santa lines that are not in id order",
        "Santas move and are printed in id order, so store each under his id, not under his line "
        "number.",
    ),
    "big-board": Event(
        "a board wider than 25",
        'N goes up to 50; check array sizes and the value you use for "infinitely far".',
    ),
    "biggest-board": Event(
        "a board with N = 50",
        "Rows and columns count from 1, so an array needs 51 of each, and more with a border.",
    ),
    "row-or-column-50": Event(
        "a piece in row or column 50",
        "Rows and columns count from 1, so index 50 must exist; an array of 50 ends at 49.",
    ),
    "many-santas": Event(
        "ten or more santas",
        "Ids go up to 30; check array sizes, ids sorted as text, and a board marker that equals "
        "an id.",
    ),
    "most-santas": Event(
        "all 30 santas",
        "Ids count from 1, so index 30 must exist, and Rudolph's marker on the board must not be "
        "30.",
    ),
    "far-apart": Event(
        "a santa at a distance of N*N or more",
        'A squared distance reaches 2*(N-1)*(N-1), so N*N is too small for "infinitely far".',
    ),
    "best-is-100": Event(
        "a target, or a santa's best step, at a distance of 100 or more",
        'A squared distance reaches 4,802, so 99 or 100 is too small for "infinitely far".',
    ),
    "best-is-1000": Event(
        "a target, or a santa's best step, at a distance of 1,000 or more",
        'A squared distance reaches 4,802, so 999 or 1,000 is too small for "infinitely far".',
    ),
    "best-is-far": Event(
        "a target, or a santa's best step, at a distance of N*N or more",
        "A search for the minimum that starts from N*N finds nothing here; start above 2*N*N.",
    ),
    "best-is-2500": Event(
        "a target, or a santa's best step, at a distance of 2,500 or more",
        'A squared distance reaches 4,802, so 2,500 or 2,501 is too small for "infinitely far".',
    ),
    "rudolph-diagonal": Event(
        "a diagonal step by Rudolph",
        "Rudolph takes the best of 8 steps, while santas have 4; check your table of directions.",
    ),
    "target-needs-squares": Event(
        "a target that counting rows plus columns would not single out",
        "Distance is the squared row gap plus the squared column gap, not the sum of the gaps.",
    ),
    "target-before-step": Event(
        "another santa whom one step would bring as near as the target",
        "Rudolph picks his target from where he stands and then steps; do not pick the best pair "
        "of step and santa.",
    ),
    "target-stunned": Event(
        "a stunned santa as Rudolph's target",
        "A stunned santa is still a target; leave out only the santas who are out.",
    ),
    "target-tie": Event(
        "two santas equally near to Rudolph",
        "A tie goes to the larger row, then the larger column, whatever the ids.",
    ),
    "target-tie-row": Event(
        "a tie for Rudolph's target between different rows",
        "The larger row wins, and rows are compared before columns; the usual slip takes the "
        "smaller row or the first id.",
    ),
    "target-tie-column": Event(
        "a tie for Rudolph's target within one row",
        "In the same row the larger column wins; the usual slip takes the smaller column or stops"
        " at the row.",
    ),
    "step-off-board": Event(
        "a santa on the edge, with a step that would leave the board",
        "Test that a cell is on the board before you look into it.",
    ),
    "later-step-nearer": Event(
        "a santa whose first nearer step is not his nearest",
        "A santa compares all four steps by squared distance; do not stop at the first that gets "
        "nearer.",
    ),
    "step-tie": Event(
        "a santa with two equally good steps",
        "A tie goes to the first of up, right, down, left; check the order, and < against <=.",
    ),
    "step-tie-up-right": Event(
        "a santa for whom up and right are equally good",
        "The order is up, right, down, left, so he goes up.",
    ),
    "step-tie-up-left": Event(
        "a santa for whom up and left are equally good",
        "The order is up, right, down, left, so he goes up.",
    ),
    "step-tie-right-down": Event(
        "a santa for whom right and down are equally good",
        "The order is up, right, down, left, so he goes right.",
    ),
    "step-tie-down-left": Event(
        "a santa for whom down and left are equally good",
        "The order is up, right, down, left, so he goes down.",
    ),
    "santa-blocked": Event(
        "a santa whose best step is taken by another santa",
        "A santa never steps onto another; leave out taken cells first, then choose among the "
        "rest.",
    ),
    "blocked-by-stunned": Event(
        "a stunned santa in another santa's way",
        "A stunned santa still takes up his cell.",
    ),
    "detour": Event(
        "a santa who takes his second choice because the best step is taken",
        "He takes the best free step that gets nearer; the usual slip picks the best step first "
        "and gives up when it is taken.",
    ),
    "stays-put": Event(
        "a santa with no free step that gets nearer",
        "He stays where he is; check that you keep him on the board and do not reuse an earlier "
        "direction.",
    ),
    "only-farther-steps": Event(
        "a blocked santa whose free steps all lead away from Rudolph",
        "A step must bring him strictly nearer, so start the search from his present distance, "
        "not from infinity.",
    ),
    "rudolph-hits": Event(
        "Rudolph stepping onto a santa",
        "The santa gains C, is thrown C cells in Rudolph's direction, and is stunned through the "
        "next turn.",
    ),
    "rudolph-hits-diagonally": Event(
        "Rudolph hitting a santa diagonally",
        "The santa flies along the same diagonal, C rows and C columns.",
    ),
    "santa-hits": Event(
        "a santa stepping onto Rudolph",
        "He gains D, is thrown back D cells counted from Rudolph's cell, and is stunned through "
        "the next turn.",
    ),
    "hit-with-unequal-powers": Event(
        "a collision when C and D differ",
        "C is for Rudolph's hits and D for a santa's, both as points and as distance; they are "
        "easily swapped.",
    ),
    "thrown-on-board": Event(
        "a thrown santa who lands on the board",
        "Record his new cell and his stun, and clear the cell that he came from.",
    ),
    "flies-over-santa": Event(
        "a santa thrown over another",
        "Only the cell that he lands on matters; those he flies over are left alone.",
    ),
    "lands-on-edge": Event(
        "a santa thrown or pushed onto the edge of the board",
        "Rows and columns 1 and N are on the board; check your bounds for an off-by-one.",
    ),
    "lands-on-own-cell": Event(
        "a santa thrown back onto the cell he just left (D = 1)",
        "That cell is empty by then; clear it before he lands, or he pushes or erases himself.",
    ),
    "stun-wait": Event(
        "a stunned santa missing his move",
        "Hit in turn k, he does not move again until turn k+2, but still gains his point each "
        "turn.",
    ),
    "stun-last-turn": Event(
        "a santa who is still stunned in the turn after his hit",
        "The stun covers all of the next turn, whoever ran into whom; a countdown often ends a "
        "turn early.",
    ),
    "stun-ends": Event(
        "a santa's first turn after a stun",
        "Hit in turn k, he moves again in turn k+2; check that the stun ends neither sooner nor "
        "later.",
    ),
    "hit-while-stunned": Event(
        "Rudolph hitting a santa who is already stunned",
        "The hit scores and throws as usual, and restarts the stun from this turn.",
    ),
    "restarted-stun-ends": Event(
        "the end of a stun that a second hit restarted",
        "A new hit restarts the stun and does not add to it: set the count, do not increase it.",
    ),
    "thrown-off-board": Event(
        "a santa thrown off the board",
        "He keeps the points for the hit, but is out at once and gains nothing at the end of the "
        "turn.",
    ),
    "thrown-just-off": Event(
        "a santa thrown exactly one cell past the edge",
        "Rows and columns 0 and N+1 are off the board; check your bounds for an off-by-one.",
    ),
    "thrown-far-off": Event(
        "a santa thrown two or more cells past the edge",
        "He can land N cells outside, so test the bounds before you index the board; a border of "
        "one is not enough.",
    ),
    "out-by-rudolphs-hit": Event(
        "Rudolph knocking a santa off the board",
        "The santa gains C and is out before the santas move.",
    ),
    "out-by-own-hit": Event(
        "a santa bouncing off Rudolph and off the board",
        "He gains D and is out; the santas after him still move in this turn.",
    ),
    "turn-after-elimination": Event(
        "a turn played after a santa went out",
        "A santa who is out is no target, does not move or block, and gains nothing, but his "
        "score is printed.",
    ),
    "out-santa-nearest": Event(
        "a santa who is out but would be Rudolph's nearest",
        "Leave out the santas who are out when you choose the target.",
    ),
    "all-out": Event(
        "every santa going out",
        "The game ends at once, and all the scores are still printed.",
    ),
    "all-out-early": Event(
        "every santa going out with turns to spare",
        "Stop the game: in another turn Rudolph would have no target.",
    ),
    "enters-walked-from-cell": Event(
        "a piece entering a cell that a santa walked away from",
        "Clear a santa's old cell as he moves, so that the next piece finds it empty.",
    ),
    "enters-rudolphs-old-cell": Event(
        "a piece entering a cell that Rudolph left",
        "Clear Rudolph's old cell as he moves, or a santa collides with a marker left behind.",
    ),
    "enters-thrown-from-cell": Event(
        "a piece entering the cell that a santa held before he was thrown",
        "After a collision, update both the board and the santa's position, and clear his old "
        "cell.",
    ),
    "enters-out-santas-cell": Event(
        "a piece entering the last cell of a santa who is out",
        "Take a santa who is out off the board as well as off the list.",
    ),
    "meets-thrown-santa": Event(
        "a piece running into a santa where he was thrown to",
        "Write a thrown santa into both the board and the list of positions.",
    ),
    "chain-push": Event(
        "a thrown santa landing on another",
        "The other is pushed one cell on in the same direction, gains nothing and is not stunned.",
    ),
    "chain-by-rudolph": Event(
        "a chain push after Rudolph's hit",
        "The push goes one cell in Rudolph's direction, not C cells.",
    ),
    "chain-by-santa": Event(
        "a chain push after a santa bounces off Rudolph",
        "The push follows the bounce, opposite to the santa's step, and goes one cell, not D "
        "cells.",
    ),
    "chain-diagonal": Event(
        "a diagonal chain push",
        "The pushed santa moves along the same diagonal as the throw.",
    ),
    "stunned-pushed": Event(
        "a push on a stunned santa",
        "He is pushed like any other, and his stun neither ends nor restarts.",
    ),
    "pushed-santa-moves": Event(
        "a pushed santa taking his next move",
        "A push does not stun: he moves as usual, from the cell that he was pushed to.",
    ),
    "meets-pushed-santa": Event(
        "a piece running into a santa where he was pushed to",
        "Write every pushed santa into both the board and the list of positions.",
    ),
    "chain-long": Event(
        "a chain push through two or more santas",
        "The push goes on until it reaches an empty cell or the edge; the usual slip stops after "
        "one santa or overwrites the next.",
    ),
    "chain-off-board": Event(
        "a chain push that sends a santa off the board",
        "The pushed santa is out, not the one who landed on him; the usual slip leaves him in the"
        " game and scoring.",
    ),
}
