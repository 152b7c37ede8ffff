"""What each event of brute/rudolph_trace.h means, general before specific."""

from stressdiff.kit.definition import Event

EVENTS = {
    "second-turn": Event(
        "a game of more than one turn",
        "Positions, stuns and scores carry over from turn to turn. The target is chosen afresh.",
    ),
    "turns-run-out": Event(
        "a game that lasts all M turns",
        "Exactly M turns are played, unless every santa is out sooner.",
    ),
    "long-game": Event("a game that reaches turn 100", "M goes up to 1,000."),
    "longest-game": Event(
        "a game that reaches turn 1,000",
        "Turn 1,000 is played, and a stun in it lasts through turn 1,001.",
    ),
    "unsorted-ids": Event(
        "santa lines that are not in id order",
        "The lines may come in any order. Santas move, and their scores are printed, in id order.",
    ),
    "big-board": Event("a board wider than 25", "N goes up to 50."),
    "biggest-board": Event(
        "a board with N = 50", "Rows and columns run from 1 to 50, and a step can look at 0 and 51."
    ),
    "row-or-column-50": Event(
        "a piece in row or column 50", "Rows and columns count from 1, so 50 is on the board."
    ),
    "many-santas": Event("ten or more santas", "Ids are numbers from 1 to P, and P goes up to 30."),
    "most-santas": Event("all 30 santas", "Ids count from 1, so there is a santa 30."),
    "far-apart": Event(
        "a santa at a distance of N*N or more",
        "A squared distance can be as large as 2*(N-1)*(N-1), which is 4,802 for N = 50.",
    ),
    "best-is-100": Event(
        "a target, or a santa's best step, at a distance of 100 or more",
        "However far that is, Rudolph and each santa still move; a squared distance can reach "
        "4,802.",
    ),
    "best-is-1000": Event(
        "a target, or a santa's best step, at a distance of 1,000 or more",
        "However far that is, Rudolph and each santa still move; a squared distance can reach "
        "4,802.",
    ),
    "best-is-far": Event(
        "a target, or a santa's best step, at a distance of N*N or more",
        "However far that is, Rudolph and each santa still move; a squared distance can reach "
        "4,802.",
    ),
    "best-is-2500": Event(
        "a target, or a santa's best step, at a distance of 2,500 or more",
        "However far that is, Rudolph and each santa still move; a squared distance can reach "
        "4,802.",
    ),
    "rudolph-diagonal": Event(
        "a diagonal step by Rudolph", "Rudolph takes the best of 8 steps, while santas have 4."
    ),
    "target-needs-squares": Event(
        "a target that counting rows plus columns would not single out",
        "Distance is the squared row gap plus the squared column gap.",
    ),
    "target-before-step": Event(
        "another santa whom one step would bring as near as the target",
        "Rudolph picks the santa nearest to where he stands, by the squared row gap plus the "
        "squared column gap, and only then steps.",
    ),
    "target-needs-both-gaps": Event(
        "a target that the longer of its two gaps would not single out",
        "Distance is the squared row gap plus the squared column gap.",
    ),
    "target-stunned": Event(
        "a stunned santa as Rudolph's target",
        "A stunned santa is still a target. Only those who are out are not.",
    ),
    "target-tie": Event(
        "two santas equally near to Rudolph",
        "A tie goes to the larger row, then the larger column, whatever the ids.",
    ),
    "target-tie-row": Event(
        "a tie for Rudolph's target between different rows",
        "The larger row wins, whatever the columns and the ids.",
    ),
    "target-tie-column": Event(
        "a tie for Rudolph's target within one row",
        "In the same row, the larger column wins, whatever the ids.",
    ),
    "step-off-board": Event(
        "a santa on the edge, with a step that would leave the board",
        "A santa never steps off the board.",
    ),
    "later-step-nearer": Event(
        "a santa whose first nearer step is not his nearest",
        "A santa compares all four steps by squared distance, and takes the nearest free one.",
    ),
    "step-tie": Event(
        "a santa with two equally good steps", "A tie goes to the first of up, right, down, left."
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
        "A santa never steps onto another. He chooses among the free cells only.",
    ),
    "blocked-by-stunned": Event(
        "a stunned santa in another santa's way", "A stunned santa still takes up his cell."
    ),
    "detour": Event(
        "a santa who takes his second choice because the best step is taken",
        "He takes the best free step, as long as it brings him nearer.",
    ),
    "stays-put": Event(
        "a santa with no free step that gets nearer",
        "He stays where he is, and still gains his point for the turn.",
    ),
    "only-farther-steps": Event(
        "a blocked santa whose free steps all lead away from Rudolph",
        "A step must bring him strictly nearer than he is now, so he stays.",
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
        "C is for Rudolph's hits and D for a santa's, both as points and as distance.",
    ),
    "thrown-on-board": Event(
        "a thrown santa who lands on the board",
        "He is on his new cell from then on, stunned, and the cell that he came from is free.",
    ),
    "flies-over-santa": Event(
        "a santa thrown over another",
        "Only the cell that he lands on matters; those he flies over are left alone.",
    ),
    "lands-on-edge": Event(
        "a santa thrown or pushed onto the edge of the board",
        "Rows and columns 1 and N are on the board, so he is still in.",
    ),
    "lands-on-own-cell": Event(
        "a santa thrown back onto the cell he just left (D = 1)",
        "That cell is empty by then, so he lands there and pushes nobody.",
    ),
    "stun-wait": Event(
        "a stunned santa missing his move",
        "Hit in turn k, he does not move again until turn k+2, but still gains his point each "
        "turn.",
    ),
    "stun-last-turn": Event(
        "a santa who is still stunned in the turn after his hit",
        "The stun covers all of the turn after the latest hit, whoever ran into whom.",
    ),
    "stun-ends": Event(
        "a santa's first turn after a stun", "Hit in turn k, he moves again in turn k+2."
    ),
    "hit-while-stunned": Event(
        "Rudolph hitting a santa who is already stunned",
        "The hit scores and throws as usual, and restarts the stun from this turn.",
    ),
    "hit-while-stunned-waits": Event(
        "a santa who misses a move because he was hit while stunned",
        "A hit on a stunned santa restarts the stun: last hit in turn k, he moves in turn k+2.",
    ),
    "restarted-stun-ends": Event(
        "the end of a stun that a second hit restarted",
        "A new hit restarts the stun and does not add to it: last hit in turn k, he moves in turn "
        "k+2.",
    ),
    "thrown-off-board": Event(
        "a santa thrown off the board",
        "He keeps the points for the hit, but is out at once and gains nothing at the end of the "
        "turn.",
    ),
    "thrown-just-off": Event(
        "a santa thrown exactly one cell past the edge",
        "Rows and columns 0 and N+1 are off the board, so he is out.",
    ),
    "thrown-far-off": Event(
        "a santa thrown two or more cells past the edge",
        "He can land as far as N cells outside, and is out wherever that is.",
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
        "A santa who is out is never the target.",
    ),
    "all-out": Event(
        "every santa going out", "The game ends at once, and all the scores are still printed."
    ),
    "all-out-early": Event(
        "every santa going out with turns to spare",
        "The game ends at once, and the remaining turns are not played.",
    ),
    "enters-walked-from-cell": Event(
        "a piece entering a cell that a santa walked away from",
        "A santa's old cell is free as soon as he has moved, even within the turn.",
    ),
    "enters-rudolphs-old-cell": Event(
        "a piece entering a cell that Rudolph left",
        "Rudolph's old cell is free as soon as he has moved.",
    ),
    "enters-thrown-from-cell": Event(
        "a piece entering the cell that a santa held before he was thrown",
        "The cell that a thrown santa came from is free, whatever happens where he lands.",
    ),
    "enters-out-santas-cell": Event(
        "a piece entering the last cell of a santa who is out",
        "A santa who is out takes up no cell.",
    ),
    "meets-thrown-santa": Event(
        "a piece running into a santa where he was thrown to",
        "A thrown santa takes up his new cell at once: he blocks it, and can be hit or pushed "
        "there.",
    ),
    "chain-push": Event(
        "a thrown santa landing on another",
        "The other is pushed one cell on in the same direction, gains nothing and is not stunned.",
    ),
    "chain-by-rudolph": Event(
        "a chain push after Rudolph's hit",
        "The push goes one cell in Rudolph's direction, whatever C is.",
    ),
    "chain-by-santa": Event(
        "a chain push after a santa bounces off Rudolph",
        "The push follows the bounce, opposite to the santa's step, and goes one cell, whatever D "
        "is.",
    ),
    "chain-diagonal": Event(
        "a diagonal chain push", "The pushed santa moves along the same diagonal as the throw."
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
        "A pushed santa takes up his new cell at once: he blocks it, and can be hit or pushed "
        "there.",
    ),
    "enters-cell-after-chain": Event(
        "a piece entering the cell that a santa came from before he bounced onto another",
        "The cell that he came from is free, also when his landing starts a chain push.",
    ),
    "chain-long": Event(
        "a chain push through two or more santas",
        "Each pushes the next by one cell, until one reaches an empty cell or leaves the board.",
    ),
    "chain-off-board": Event(
        "a chain push that sends a santa off the board",
        "The pushed santa is out and gains nothing more. The one who landed on him stays in.",
    ),
}
