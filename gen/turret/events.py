"""What each event of brute/turret_trace.h means, general before specific."""

from stressdiff.kit.definition import Event

EVENTS = {
    "second-turn": Event(
        "a game of more than one turn",
        "Powers and each turret's last attack carry over. Who took part is counted turn by turn.",
    ),
    "long-game": Event("a game that reaches turn 100", "K goes up to 1,000."),
    "longest-game": Event("a game that reaches turn 1,000", "Turn 1,000 is played like any other."),
    "big-board": Event(
        "a board larger than 4 by 4",
        "N and M go up to 10. An attacker gains N + M, and the board wraps round at N and at M.",
    ),
    "biggest-board": Event(
        "a board with a side of 10", "N and M go up to 10, and a path can pass dozens of turrets."
    ),
    "not-square": Event(
        "a board that is not square",
        "Rows wrap round at N, and columns at M. An attacker gains N + M.",
    ),
    "odd-power": Event("an attack with an odd power", "Half the power is rounded down."),
    "repair": Event(
        "a turret that takes no part in a turn",
        "It gains 1 if it is unbroken, and neither attacked nor was hit in this turn.",
    ),
    "breaks-below-zero": Event(
        "a hit that takes a power below 0",
        "At 0 or less a turret is broken: it is never chosen, crossed or repaired.",
    ),
    "breaks-at-zero": Event(
        "a hit that takes a power to exactly 0",
        "At 0 a turret is broken: it is never chosen, crossed or repaired.",
    ),
    "attacker-becomes-strongest": Event(
        "an attacker who passes the target's power by gaining N + M",
        "The target is the strongest of the other turrets; the attacker never targets itself.",
    ),
    "laser": Event(
        "a laser",
        "It is fired whenever a path of unbroken turrets leads to the target, which loses all of "
        "the attacker's power.",
    ),
    "laser-passes": Event(
        "a laser that passes other turrets",
        "Each turret between the two loses half the attacker's power, and is not repaired.",
    ),
    "laser-long": Event(
        "a laser of 20 steps or more",
        "A path can wind through half of the board, and is fired however long it is.",
    ),
    "laser-wraps": Event(
        "a laser that wraps round the board",
        "A step over any edge comes back on the opposite side.",
    ),
    "laser-tie": Event(
        "a laser with more than one shortest path",
        "Compare the paths from the attacker's end: at the first difference, right beats down, "
        "then left, then up.",
    ),
    "shell": Event(
        "a shell",
        "With no path, the target loses the attacker's power once, and its 8 neighbours half.",
    ),
    "shell-splashes": Event(
        "a shell that also hits the target's neighbours",
        "Each unbroken one of the 8 loses half the attacker's power, and is not repaired.",
    ),
    "shell-wraps": Event(
        "a shell that hits a neighbour across the edge",
        "The 8 neighbours wrap round: rows at N, and columns at M.",
    ),
    "shell-beside-attacker": Event(
        "a shell that lands next to the attacker", "The attacker is never hurt by its own shell."
    ),
    "attacker-tie-sum": Event(
        "a tie for the weakest that r + c settles",
        "After the power and the last attack, the larger r + c attacks.",
    ),
    "attacker-tie-column": Event(
        "a tie for the weakest that the column settles",
        "After the power, the last attack and r + c, the larger column attacks.",
    ),
    "attacker-tie-recent": Event(
        "a tie for the weakest that the last attack settles",
        "Of the weakest, the one that attacked most recently attacks. Never counts as turn 0.",
    ),
    "target-tie-sum": Event(
        "a tie for the strongest that r + c settles",
        "After the power and the last attack, the smaller r + c is the target.",
    ),
    "target-tie-column": Event(
        "a tie for the strongest that the column settles",
        "After the power, the last attack and r + c, the smaller column is the target.",
    ),
    "target-tie-oldest": Event(
        "a tie for the strongest that the last attack settles",
        "Of the strongest, the one that attacked longest ago is the target. Never counts as turn "
        "0.",
    ),
    "tie-after-hit": Event(
        "a tie in power with a turret that has been hit",
        "Ties go by the turn in which a turret was last the attacker. Being hit does not change "
        "it.",
    ),
    "one-left": Event(
        "one turret left with turns to spare",
        "The game stops at once, and that turret's power is the answer.",
    ),
    "weakest-above-5000": Event(
        "a turn in which even the weakest turret is above 5,000",
        "5,000 limits only the input. Powers grow past it, by attacks and by repair.",
    ),
}
