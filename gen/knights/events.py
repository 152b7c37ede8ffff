"""What each event of brute/knights_trace.h means, general before specific."""

from stressdiff.kit.definition import Event

EVENTS = {
    "second-order": Event(
        "more than one order",
        "Places, health and damage carry over from order to order. Who moves is worked out afresh.",
    ),
    "most-orders": Event("all 100 orders", "Q goes up to 100, and every order is carried out."),
    "big-board": Event("a board wider than 10", "L goes up to 40."),
    "biggest-board": Event(
        "a board with L = 40", "Rows and columns run from 1 to 40, and a step can look at 0 and 41."
    ),
    "most-knights": Event("all 30 knights", "Knights are numbered from 1 to 30."),
    "moves-alone": Event(
        "a knight who moves and pushes nobody",
        "His whole rectangle moves one cell: 0 is up, 1 right, 2 down and 3 left.",
    ),
    "oblong-moves": Event(
        "a move by a knight who is not square",
        "He covers h rows and w columns, and (r, c) is his top left cell.",
    ),
    "blocked-by-edge": Event(
        "an order that the edge of the board blocks",
        "Everything outside the board is wall, so nobody moves and nobody is hurt.",
    ),
    "blocked-by-wall": Event(
        "an order that a wall on the board blocks",
        "One wall cell in front of any part of a knight is enough: nobody moves, nobody is hurt.",
    ),
    "side-contact": Event(
        "a moving knight who touches one who stays",
        "Only a knight on a cell that a mover would enter is pushed; touching is not enough.",
    ),
    "pusher-on-trap": Event(
        "the ordered knight ending on a trap",
        "The knight who got the order is never hurt by it; only those he pushes are.",
    ),
    "push": Event(
        "a knight pushing another",
        "Everyone who covers a cell that a mover would enter moves too, one cell the same way.",
    ),
    "push-blocked": Event(
        "a push that is blocked",
        "If any knight of the group would cover a wall, nobody moves and nobody is hurt.",
    ),
    "several-traps": Event(
        "a pushed knight ending on several traps",
        "Every trap under his whole rectangle counts, once each.",
    ),
    "stays-on-trap": Event(
        "a pushed knight who still covers a trap that he covered before",
        "Every trap under him in his new place counts, old or new.",
    ),
    "hurt-again": Event(
        "a knight who is hurt in more than one order",
        "His damage adds up over the orders, and traps stay where they are.",
    ),
    "wide-contact": Event(
        "a knight pushing another along two or more cells",
        "The other moves once and is hurt once, however many cells touch.",
    ),
    "wide-contact-hurts": Event(
        "a knight pushed along two or more cells, onto a trap",
        "He moves once, and each trap under him counts once, however many cells touch.",
    ),
    "chain-long": Event(
        "a pushed knight who pushes a third",
        "The push goes on through every knight in the way, and they all move or all stay.",
    ),
    "push-branches": Event(
        "a knight pushing two others at once",
        "Every knight in front of him is pushed, and each may push more.",
    ),
    "two-routes": Event(
        "a knight who is pushed by two others at once",
        "He moves once and is hurt once, however many push him.",
    ),
    "two-routes-hurt": Event(
        "a knight pushed by two others at once, onto a trap",
        "He moves once, and each trap under him counts once, however many push him.",
    ),
    "one-branch-blocked": Event(
        "a push in which one knight is blocked while another has room",
        "Nobody moves and nobody is hurt, not even the knight who has room.",
    ),
    "wide-stack": Event(
        "a push through a stack of long knights",
        "There are at most 30 knights to move, but over a million routes to them, cell by cell.",
    ),
    "dies": Event(
        "a knight losing all his health",
        "He is gone at once: his cells are free, and none of his damage counts in the answer.",
    ),
    "dies-exactly": Event(
        "a knight whose health falls to exactly 0",
        "At 0 he is gone, and none of his damage counts in the answer.",
    ),
    "overkill": Event(
        "a knight whose health falls below 0",
        "At 0 or less he is gone: his cells are free, and none of his damage counts.",
    ),
    "enters-freed-cell": Event(
        "a knight entering a cell on which another died",
        "A knight who is gone covers nothing: he is not pushed, and passes no push on.",
    ),
    "order-to-dead": Event("an order to a knight who is gone", "The order does nothing."),
    "order-to-overkilled": Event(
        "an order to a knight whose health fell below 0",
        "At 0 or less he is gone, and an order to him does nothing.",
    ),
}
