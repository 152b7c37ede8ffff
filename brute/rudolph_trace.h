/* What the traced builds of rudolph.c report. It watches the game and never changes it.
 * gen/rudolph/events.py explains the events and gen/rudolph/narrator.py reads the details.
 * Each hook runs just before the piece that it names changes cell. */
#ifdef TRACING

enum { CONTEST_SIDE = 50, CONTEST_TURNS = 1000, CONTEST_SANTAS = 30 };

/* The past, which the rules do not need but the events do. */
typedef enum { NOT_MOVED, WALKED, THROWN, STARTED_CHAIN, PUSHED, WENT_OUT, RUDOLPH_LEFT } Motion;

typedef struct {
    Motion arrival;
    Cell last_cell; /* before his latest step or flight */
    bool hit_while_stunned;
} History;

static bool rudolph_is_moving;
static int chain_length;
static History histories[MAX_SANTAS];
static unsigned char departures[MAX_SIDE * MAX_SIDE]; /* how each cell was last emptied */

static History *history_of(const Santa *santa) {
    return &histories[santa->id - 1];
}

static unsigned char *departure_from(Cell cell) {
    return &departures[(cell.row - 1) * side + cell.column - 1];
}

static bool on_edge(Cell cell) {
    return on_board(cell) &&
           (cell.row == 1 || cell.row == side || cell.column == 1 || cell.column == side);
}

static int manhattan(Cell a, Cell b) {
    return abs(a.row - b.row) + abs(a.column - b.column);
}

static int longer_gap(Cell a, Cell b) {
    int rows = abs(a.row - b.row), columns = abs(a.column - b.column);
    return rows > columns ? rows : columns;
}

static void note_place(Cell cell) {
    EVENT_IF(cell.row == CONTEST_SIDE || cell.column == CONTEST_SIDE, "row-or-column-50");
}

/* A piece comes to a cell, where a stale board would still show whoever left it. */
static void note_entry(Cell cell) {
    Motion departure = *departure_from(cell);
    EVENT_IF(departure == WALKED, "enters-walked-from-cell");
    EVENT_IF(departure == RUDOLPH_LEFT, "enters-rudolphs-old-cell");
    EVENT_IF(departure == THROWN || departure == STARTED_CHAIN, "enters-thrown-from-cell");
    EVENT_IF(departure == STARTED_CHAIN, "enters-cell-after-chain");
    EVENT_IF(departure == WENT_OUT, "enters-out-santas-cell");
    *departure_from(cell) = NOT_MOVED;
    note_place(cell);
}

/* A piece runs into a santa, whom a stale board would not show there. */
static void note_meeting(const Santa *santa) {
    EVENT_IF(history_of(santa)->arrival == THROWN, "meets-thrown-santa");
    EVENT_IF(history_of(santa)->arrival == PUSHED, "meets-pushed-santa");
}

static void on_start(void) {
    bool sorted = true;
    for (int i = 0; i < santa_count; i++) {
        sorted = sorted && santas[i].input_position == santas[i].id;
        note_place(santas[i].cell);
    }
    note_place(rudolph);
    EVENT_IF(!sorted, "unsorted-ids");
    EVENT_IF(side > CONTEST_SIDE / 2, "big-board");
    EVENT_IF(side >= CONTEST_SIDE, "biggest-board");
    EVENT_IF(santa_count >= 10, "many-santas");
    EVENT_IF(santa_count >= CONTEST_SANTAS, "most-santas");
}

static void on_turn_start(void) {
    DETAIL("@step %d\n", turn);
    EVENT_IF(turn == 2, "second-turn");
    EVENT_IF(turn == 100, "long-game");
    EVENT_IF(turn == CONTEST_TURNS, "longest-game");
}

/* Whether a step other than Rudolph's would end at least as near to the rival. */
static bool tempts_another_step(Cell rival, Cell target, Step step) {
    int reached = distance(after(rudolph, step, 1), target);
    Step towards = {(rival.row > rudolph.row) - (rival.row < rudolph.row),
                    (rival.column > rudolph.column) - (rival.column < rudolph.column)};
    return (towards.rows != step.rows || towards.columns != step.columns) &&
           distance(after(rudolph, towards, 1), rival) <= reached;
}

static void note_rival(const Santa *rival, Cell target, Step step) {
    int nearest = distance(target, rudolph);
    EVENT_IF(!rival->out && longer_gap(rival->cell, rudolph) < longer_gap(target, rudolph),
             "target-needs-both-gaps");
    if (rival->out) {
        EVENT("turn-after-elimination");
        EVENT_IF(distance(rival->cell, rudolph) <= nearest ||
                     distance(history_of(rival)->last_cell, rudolph) <= nearest,
                 "out-santa-nearest");
    } else if (distance(rival->cell, rudolph) == nearest) {
        DETAIL("@tied %d\n", rival->id);
        EVENT("target-tie");
        EVENT_IF(rival->cell.row != target.row, "target-tie-row");
        EVENT_IF(rival->cell.row == target.row, "target-tie-column");
    } else {
        EVENT_IF(distance(rival->cell, rudolph) >= side * side, "far-apart");
        EVENT_IF(manhattan(rival->cell, rudolph) <= manhattan(target, rudolph),
                 "target-needs-squares");
        EVENT_IF(tempts_another_step(rival->cell, target, step), "target-before-step");
    }
}

static void note_distance(int nearest) {
    EVENT_IF(nearest >= side * side, "far-apart");
    EVENT_IF(nearest >= side * side, "best-is-far");
    EVENT_IF(nearest >= 100, "best-is-100");
    EVENT_IF(nearest >= 1000, "best-is-1000");
    EVENT_IF(nearest >= CONTEST_SIDE * CONTEST_SIDE, "best-is-2500");
}

static void on_rudolph_move(const Santa *target, Step step) {
    rudolph_is_moving = true;
    for (int i = 0; i < santa_count; i++)
        if (&santas[i] != target)
            note_rival(&santas[i], target->cell, step);
    note_distance(distance(target->cell, rudolph));
    EVENT_IF(is_stunned(target), "target-stunned");
    EVENT_IF(step.rows && step.columns, "rudolph-diagonal");

    Cell cell = after(rudolph, step, 1);
    DETAIL("@target %d %d\n", target->id, distance(target->cell, rudolph));
    DETAIL("@rudolph %d %d\n", cell.row, cell.column);
    *departure_from(rudolph) = RUDOLPH_LEFT;
    note_entry(cell);
    if (same_cell(cell, target->cell)) {
        EVENT("rudolph-hits");
        EVENT_IF(step.rows && step.columns, "rudolph-hits-diagonally");
        EVENT_IF(is_stunned(target), "hit-while-stunned");
        note_meeting(target);
        history_of(target)->hit_while_stunned = is_stunned(target);
        history_of(target)->last_cell = cell;
    }
}

static void on_santa_turn(const Santa *santa) {
    rudolph_is_moving = false;
    if (santa->out)
        return;
    if (is_stunned(santa)) {
        DETAIL("@wait %d %d\n", santa->id, santa->stunned_through + 1);
        EVENT("stun-wait");
        EVENT_IF(turn == santa->stunned_through, "stun-last-turn");
        EVENT_IF(turn == santa->stunned_through && history_of(santa)->hit_while_stunned,
                 "hit-while-stunned-waits");
    } else if (santa->stunned_through && turn == santa->stunned_through + 1) {
        DETAIL("@wake %d\n", santa->id);
        EVENT("stun-ends");
        EVENT_IF(history_of(santa)->hit_while_stunned, "restarted-stun-ends");
    }
}

/* Compares the step that a santa takes, if any, with one that he does not take. */
static void note_other_step(const Santa *santa, const Step *taken, const Step *other) {
    Cell cell = after(santa->cell, *other, 1);
    int offered = distance(cell, rudolph), now = distance(santa->cell, rudolph);
    int reached = taken ? distance(after(santa->cell, *taken, 1), rudolph) : now;
    if (offered > now) {
        EVENT_IF(!on_board(cell), "step-off-board");
        EVENT_IF(!taken && on_board(cell) && !santa_at(cell), "only-farther-steps");
        return;
    }
    if (offered > reached) {
        EVENT_IF(other < taken && !santa_at(cell), "later-step-nearer");
        return;
    }
    const Santa *blocker = santa_at(cell);
    if (!blocker) {
        DETAIL("@equal %d %d\n", other->rows, other->columns);
        EVENT("step-tie");
        EVENT_IF(taken == &SANTA_STEPS[0] && other == &SANTA_STEPS[1], "step-tie-up-right");
        EVENT_IF(taken == &SANTA_STEPS[0] && other == &SANTA_STEPS[3], "step-tie-up-left");
        EVENT_IF(taken == &SANTA_STEPS[1], "step-tie-right-down");
        EVENT_IF(taken == &SANTA_STEPS[2], "step-tie-down-left");
    } else if (offered < reached || other < taken) {
        DETAIL("@blocker %d %d\n", blocker->id, santa->id);
        EVENT("santa-blocked");
        EVENT_IF(taken, "detour");
        EVENT_IF(is_stunned(blocker), "blocked-by-stunned");
        note_meeting(blocker);
    }
}

static void on_santa_move(const Santa *santa, const Step *step) {
    History *history = history_of(santa);
    EVENT_IF(history->arrival == PUSHED, "pushed-santa-moves");
    for (int i = 0; i < 4; i++)
        if (&SANTA_STEPS[i] != step)
            note_other_step(santa, step, &SANTA_STEPS[i]);
    if (!step) {
        DETAIL("@stay %d\n", santa->id);
        EVENT("stays-put");
        return;
    }
    Cell cell = after(santa->cell, *step, 1);
    DETAIL("@walk %d %d %d\n", santa->id, cell.row, cell.column);
    note_distance(distance(cell, rudolph));
    *history = (History){.arrival = WALKED, .last_cell = santa->cell};
    *departure_from(santa->cell) = WALKED;
    note_entry(cell);
    EVENT_IF(same_cell(cell, rudolph), "santa-hits");
}

static void note_landing(const Santa *santa, Cell cell, Motion motion) {
    history_of(santa)->arrival = motion;
    *departure_from(history_of(santa)->last_cell) = on_board(cell) ? motion : WENT_OUT;
    if (on_board(cell))
        note_entry(cell);
    else
        DETAIL("@out %d\n", santa->id);
    EVENT_IF(on_edge(cell), "lands-on-edge");
}

static bool flies_over_santa(Step direction, int power) {
    for (int cells = 1; cells < power; cells++)
        if (santa_at(after(rudolph, direction, cells)))
            return true;
    return false;
}

static void on_throw(const Santa *santa, Step direction, int power) {
    Cell cell = after(rudolph, direction, power);
    chain_length = 0;
    DETAIL("@throw %d %d %d %d %d\n", santa->id, cell.row, cell.column, power,
           santa->stunned_through);
    EVENT_IF(rudolph_power != santa_power, "hit-with-unequal-powers");
    EVENT_IF(!rudolph_is_moving && power == 1, "lands-on-own-cell");
    EVENT_IF(flies_over_santa(direction, power), "flies-over-santa");
    EVENT_IF(on_board(cell), "thrown-on-board");
    EVENT_IF(!on_board(cell), "thrown-off-board");
    EVENT_IF(!on_board(cell) && on_board(after(cell, direction, -1)), "thrown-just-off");
    EVENT_IF(!on_board(cell) && !on_board(after(cell, direction, -1)), "thrown-far-off");
    EVENT_IF(!on_board(cell) && rudolph_is_moving, "out-by-rudolphs-hit");
    EVENT_IF(!on_board(cell) && !rudolph_is_moving, "out-by-own-hit");
    note_landing(santa, cell, THROWN);
    if (!rudolph_is_moving && on_board(cell) && santa_at(cell))
        *departure_from(history_of(santa)->last_cell) = STARTED_CHAIN;
}

static void on_push(const Santa *santa, Step direction) {
    Cell cell = after(santa->cell, direction, 1);
    DETAIL("@push %d %d %d\n", santa->id, cell.row, cell.column);
    chain_length++;
    EVENT("chain-push");
    EVENT_IF(rudolph_is_moving, "chain-by-rudolph");
    EVENT_IF(!rudolph_is_moving, "chain-by-santa");
    EVENT_IF(direction.rows && direction.columns, "chain-diagonal");
    EVENT_IF(is_stunned(santa), "stunned-pushed");
    EVENT_IF(chain_length == 2, "chain-long");
    EVENT_IF(!on_board(cell), "chain-off-board");
    note_meeting(santa);
    history_of(santa)->last_cell = santa->cell;
    note_landing(santa, cell, PUSHED);
}

static void on_turn_end(void) {
    EVENT_IF(all_out(), "all-out");
    EVENT_IF(turn < turns && all_out(), "all-out-early");
    EVENT_IF(turn == turns && !all_out(), "turns-run-out");
    DETAIL("@scores");
    for (int i = 0; i < santa_count; i++)
        DETAIL(" %d", santas[i].score);
    DETAIL("\n@board %d %d", rudolph.row, rudolph.column);
    for (int i = 0; i < santa_count; i++)
        if (!santas[i].out)
            DETAIL(" %d %d %d", santas[i].id, santas[i].cell.row, santas[i].cell.column);
    DETAIL("\n");
}

#endif
