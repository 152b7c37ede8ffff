/* What the traced builds of maze.c report. It watches the game and never changes it.
 * gen/maze/events.py explains the events and gen/maze/story.py reads the details.
 * Each hook runs just before the change that it names. */
#ifdef TRACING

enum { CONTEST_SIDE = 10, CONTEST_RUNNERS = 10, LONG_GAME_SECONDS = 30 };

static bool same_cell(Cell a, Cell b) {
    return a.row == b.row && a.column == b.column;
}

static int runners_on(Cell cell) {
    int count = 0;
    for (int i = 0; i < runner_count; i++)
        count += !runners[i].escaped && same_cell(runners[i].cell, cell);
    return count;
}

static void on_start(void) {
    EVENT_IF(side >= CONTEST_SIDE, "biggest-board");
    EVENT_IF(runner_count >= CONTEST_RUNNERS, "most-runners");
}

static void on_second_start(void) {
    DETAIL("@step %d\n", second);
    EVENT_IF(second == 2, "second-turn");
    EVENT_IF(second == LONG_GAME_SECONDS, "long-game");
    for (int i = 0; i < runner_count; i++)
        EVENT_IF(!runners[i].escaped && runners_on(runners[i].cell) > 1, "shared-cell");
}

static void on_move(const Runner *runner, const Step *step) {
    bool had_choice = false, met_wall = false;
    for (const Step *other = STEPS; other < STEPS + 4; other++) {
        if (other == step || !gets_nearer(runner->cell, *other))
            continue;
        Cell cell = after(runner->cell, *other);
        if (!is_wall(cell)) {
            had_choice = true;
        } else if (!step || other < step) {
            met_wall = true;
            DETAIL("@wall %d %d %d\n", runner->id, cell.row, cell.column);
        }
    }
    if (!step) {
        DETAIL("@stay %d\n", runner->id);
        EVENT("stays-put");
        return;
    }
    Cell cell = after(runner->cell, *step);
    DETAIL("@walk %d %d %d %d\n", runner->id, cell.row, cell.column, had_choice);
    EVENT_IF(had_choice, "vertical-first");
    EVENT_IF(met_wall, "vertical-blocked");
    EVENT_IF(runners_on(cell) > 0, "steps-onto-runner");
    EVENT_IF(same_cell(cell, exit_cell), "escape");
}

/* Compares the chosen square with the others of its size that hold the exit and a runner. */
static void note_other_squares(Square chosen) {
    bool row_tie = false, column_tie = false;
    Square other = chosen;
    for (other.top = chosen.top; other.top + other.side - 1 <= side; other.top++)
        for (other.left = 1; other.left + other.side - 1 <= side; other.left++)
            if (holds_exit_and_runner(other)) {
                row_tie = row_tie || other.top > chosen.top;
                column_tie = column_tie || (other.top == chosen.top && other.left > chosen.left);
            }
    DETAIL("@square %d %d %d %d %d\n", chosen.top, chosen.left, chosen.side, row_tie, column_tie);
    EVENT_IF(row_tie, "square-row-tie");
    EVENT_IF(column_tie, "square-column-tie");
}

/* Whether the runner's own best square would start above the board, or to the left of it. */
static bool is_held_by_edge(Square square, Cell cell) {
    return (cell.row < square.side && exit_cell.row < square.side) ||
           (cell.column < square.side && exit_cell.column < square.side);
}

static void note_runners(Square square) {
    int inside = 0, nearest_inside = 2 * side, nearest_outside = 2 * side;
    for (int i = 0; i < runner_count; i++) {
        Cell cell = runners[i].cell;
        if (runners[i].escaped) {
            EVENT("turn-after-escape");
            continue;
        }
        int *nearest = holds(square, cell) ? &nearest_inside : &nearest_outside;
        *nearest = distance_to_exit(cell) < *nearest ? distance_to_exit(cell) : *nearest;
        if (holds(square, cell)) {
            Cell to = turned(square, cell);
            inside++;
            DETAIL("@turned %d %d %d\n", runners[i].id, to.row, to.column);
            EVENT_IF(is_held_by_edge(square, cell), "square-against-edge");
            EVENT_IF(!same_cell(to, cell) && runners_on(to) > 0, "turned-onto-runner");
        } else {
            EVENT("runner-outside-square");
            EVENT_IF(abs(cell.row - exit_cell.row) < square.side &&
                         abs(cell.column - exit_cell.column) < square.side,
                     "square-tie-between-runners");
        }
    }
    EVENT_IF(inside > 1, "several-turned");
    EVENT_IF(nearest_outside <= nearest_inside, "nearest-is-not-in-square");
}

static void note_walls(Square square) {
    int weakened = 0, crumbled = 0;
    for (int row = square.top; row < square.top + square.side; row++)
        for (int column = square.left; column < square.left + square.side; column++) {
            weakened += walls[row][column] > 0;
            crumbled += walls[row][column] == 1;
        }
    DETAIL("@weakened %d %d\n", weakened, crumbled);
    EVENT_IF(weakened > 0, "wall-turned");
    EVENT_IF(crumbled > 0, "wall-crumbles");
}

static void on_rotation(Square square) {
    note_other_squares(square);
    note_runners(square);
    note_walls(square);
    EVENT("rotation");
    EVENT_IF(square.side > 2, "big-square");
    EVENT_IF(square.side == side, "whole-board-turns");
    EVENT_IF(square.top + square.side > side || square.left + square.side > side,
             "square-at-far-edge");
}

static void on_second_end(void) {
    EVENT_IF(all_escaped(), "all-escaped");
    EVENT_IF(second == seconds && !all_escaped(), "time-up");
    DETAIL("@answer %d %d %d\n@runners", steps_taken, exit_cell.row, exit_cell.column);
    for (int i = 0; i < runner_count; i++)
        if (!runners[i].escaped)
            DETAIL(" %d %d %d", runners[i].id, runners[i].cell.row, runners[i].cell.column);
    DETAIL("\n@walls");
    for (int row = 1; row <= side; row++)
        for (int column = 1; column <= side; column++)
            DETAIL(" %d", walls[row][column]);
    DETAIL("\n");
}

#endif
