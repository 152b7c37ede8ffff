/* What the traced builds of cube.c report. It watches the walk and never changes it.
 * gen/cube/events.py explains the events and gen/cube/story.py reads the details. */
#ifdef TRACING

enum { CONTEST_SIDE = 20, CONTEST_MOVES = 1000 };

/* The past, which the rules do not need but the events do. A mistake shows only once its face
 * comes to the top, so faces remember their last contact with a cell too. */
typedef enum { UNTOUCHED, BOTH_ZERO, CLEARED, WRITTEN } Contact;

typedef struct {
    Contact contact;
    Contact earlier_contact; /* what had last happened to the cell that it touched */
    bool overwritten;
} History;

static int moves_begun, rolls;
static bool last_was_blocked;
static History histories[6];
static unsigned char contacts[MAX_SIDE * MAX_SIDE];
static unsigned char values_passed[MAX_SIDE * MAX_SIDE]; /* at each cell's last contact */

static bool carries_value(void) {
    for (int i = 0; i < 6; i++)
        if (faces[i].value)
            return true;
    return false;
}

static bool on_transposed_grid(Cell cell) {
    return on_grid((Cell){cell.column, cell.row});
}

static void on_start(void) {
    contacts[index_of(cube)] = BOTH_ZERO;
    EVENT_IF(cube.row != cube.column, "start-off-diagonal");
    EVENT_IF(rows != columns, "not-square");
    EVENT_IF(rows == 1 || columns == 1, "thin-grid");
    EVENT_IF(rows > CONTEST_SIDE / 2 || columns > CONTEST_SIDE / 2, "big-grid");
    EVENT_IF(rows >= CONTEST_SIDE || columns >= CONTEST_SIDE, "biggest-grid");
    EVENT_IF(move_count >= 100, "long-walk");
    EVENT_IF(move_count >= CONTEST_MOVES, "longest-walk");
}

static void on_move(int move, Cell next) {
    moves_begun++;
    DETAIL("@step %d\n", moves_begun);
    EVENT_IF(on_grid(next) != on_transposed_grid(next), "bounds-not-square");
    EVENT_IF(on_grid(next) && last_was_blocked, "roll-after-blocked");
    last_was_blocked = !on_grid(next);
    if (on_grid(next))
        return;
    DETAIL("@blocked %d %d\n", next.row, next.column);
    EVENT("move-blocked");
    EVENT_IF(move == EAST, "blocked-east");
    EVENT_IF(move == WEST, "blocked-west");
    EVENT_IF(move == NORTH, "blocked-north");
    EVENT_IF(move == SOUTH, "blocked-south");
    EVENT_IF(carries_value(), "blocked-with-value");
    EVENT_IF(moves_begun == 1, "first-move-blocked");
    EVENT_IF(moves_begun == move_count && rolls == 0, "no-output");
}

static void note_roll(int move, int cell) {
    EVENT_IF(move == EAST, "roll-east");
    EVENT_IF(move == WEST, "roll-west");
    EVENT_IF(move == NORTH, "roll-north");
    EVENT_IF(move == SOUTH, "roll-south");
    EVENT_IF(move == EAST && !cell && carries_value(), "east-onto-zero");
    EVENT_IF(move == WEST && !cell && carries_value(), "west-onto-zero");
    EVENT_IF(move == NORTH && !cell && carries_value(), "north-onto-zero");
    EVENT_IF(move == SOUTH && !cell && carries_value(), "south-onto-zero");
}

/* The cube has tipped over, and nothing has been copied yet. */
static void on_landing(int move) {
    const Face *bottom = face_towards(DOWN);
    int cell = grid[index_of(cube)];
    Contact earlier = contacts[index_of(cube)];
    rolls++;
    DETAIL("@roll %d %d %d %d\n", cube.row, cube.column, cell, bottom->value);
    note_roll(move, cell);
    EVENT_IF(cell, "cell-to-face");
    EVENT_IF(!cell, "face-to-cell");
    EVENT_IF(!cell && bottom->value, "value-to-cell");
    EVENT_IF(cell && bottom->value, "face-overwritten");
    EVENT_IF(cell && cell == bottom->value, "cell-equals-face");
    EVENT_IF(earlier != UNTOUCHED, "cell-revisited");
    EVENT_IF(earlier == CLEARED, "cleared-cell-revisited");
    EVENT_IF(earlier == WRITTEN, "written-cell-revisited");

    Contact contact = BOTH_ZERO;
    if (cell || bottom->value)
        contact = cell ? CLEARED : WRITTEN;
    contacts[index_of(cube)] = (unsigned char)contact;
    /* A face that meets its own value again comes away the same, whatever became of the cell. */
    bool matters = values_passed[index_of(cube)] != bottom->value;
    values_passed[index_of(cube)] = (unsigned char)(cell ? cell : bottom->value);
    histories[bottom - faces] =
        (History){contact, matters ? earlier : UNTOUCHED, cell && bottom->value};
}

static void on_move_end(void) {
    const Face *top = face_towards(UP);
    const History *history = &histories[top - faces];
    EVENT_IF(top->value, "value-on-top");
    EVENT_IF(history->overwritten, "overwritten-face-on-top");
    EVENT_IF(history->contact == WRITTEN, "copied-face-on-top");
    EVENT_IF(history->earlier_contact == CLEARED, "cleared-cell-shows");
    EVENT_IF(history->earlier_contact == WRITTEN, "written-cell-shows");
    DETAIL("@cell %d\n", grid[index_of(cube)]);
    DETAIL("@faces %d %d", top->value, face_towards(DOWN)->value);
    for (int move = EAST; DETAILS_WANTED && move <= SOUTH; move++)
        DETAIL(" %d", face_towards(HEADINGS[move])->value);
    DETAIL("\n");
}

#endif
