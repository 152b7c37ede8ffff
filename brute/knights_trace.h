/* What the traced builds of knights.c report. It watches the game and never changes it.
 * gen/knights/events.py explains the events and gen/knights/story.py reads the details. */
#ifdef TRACING

enum { CONTEST_SIDE = 40, CONTEST_KNIGHTS = 30, CONTEST_ORDERS = 100 };

/* A search that visits a knight once for each touching cell takes this many visits in about a
 * second of Python. */
static const double MANY_VISITS = 1e6;

/* What follows from one member's step, counting him and everyone that he pushes. */
typedef struct {
    bool known, blocked;
    int length;    /* of the longest line of knights that starts with him */
    double visits; /* by a search that goes on from every touching cell */
} Reach;

static Reach reaches[MAX_KNIGHTS];
static int pusher_counts[MAX_KNIGHTS];
static bool has_wide_contact[MAX_KNIGHTS];

static int overlap_length(int first_a, int last_a, int first_b, int last_b) {
    return (last_a < last_b ? last_a : last_b) - (first_a > first_b ? first_a : first_b) + 1;
}

/* How many of the other's cells the knight would cover after the step. */
static int contact(const Knight *knight, const Knight *other, Step step) {
    Rectangle a = after(knight->place, step), b = other->place;
    if (other == knight || !share_a_cell(a, b))
        return 0;
    return overlap_length(a.top, a.bottom, b.top, b.bottom) *
           overlap_length(a.left, a.right, b.left, b.right);
}

static void on_start(void) {
    EVENT_IF(side > 10, "big-board");
    EVENT_IF(side >= CONTEST_SIDE, "biggest-board");
    EVENT_IF(knight_count >= CONTEST_KNIGHTS, "most-knights");
}

static void on_order_start(int number, Order order) {
    DETAIL("@step %d\n@order %d %d\n", number, order.knight->id, order.direction);
    EVENT_IF(number == 2, "second-order");
    EVENT_IF(number == CONTEST_ORDERS, "most-orders");
    EVENT_IF(is_gone(order.knight), "order-to-dead");
    EVENT_IF(order.knight->health < 0, "order-to-overkilled");
}

/* Reports the first wall in his way, if there is one. */
static bool note_wall(const Knight *knight, Step step) {
    Rectangle place = after(knight->place, step);
    for (int row = place.top; row <= place.bottom; row++)
        for (int column = place.left; column <= place.right; column++)
            if (ground_at(row, column) == WALL) {
                DETAIL("@blocked %d %d %d\n", knight->id, row, column);
                EVENT_IF(on_board(row, column), "blocked-by-wall");
                EVENT_IF(!on_board(row, column), "blocked-by-edge");
                return true;
            }
    return false;
}

static Reach note_reach(const Knight *knight, Step step) {
    Reach *reach = &reaches[knight->id - 1];
    if (reach->known)
        return *reach;
    *reach = (Reach){.known = true, .blocked = note_wall(knight, step), .length = 1, .visits = 1};
    int pushed = 0;
    for (int i = 0; i < knight_count; i++) {
        int cells = knights[i].is_member ? contact(knight, &knights[i], step) : 0;
        if (cells == 0)
            continue;
        DETAIL("@pushes %d %d\n", knight->id, knights[i].id);
        pushed++;
        pusher_counts[i]++;
        EVENT_IF(pushed == 2, "push-branches");
        EVENT_IF(pusher_counts[i] == 2, "two-routes");
        EVENT_IF(cells > 1, "wide-contact");
        has_wide_contact[i] = has_wide_contact[i] || cells > 1;
        Reach further = note_reach(&knights[i], step);
        reach->blocked = reach->blocked || further.blocked;
        reach->length = further.length < reach->length ? reach->length : further.length + 1;
        reach->visits += cells * further.visits;
    }
    return *reach;
}

static void on_group(const Knight *ordered, Step step) {
    for (int i = 0; i < knight_count; i++) {
        reaches[i].known = has_wide_contact[i] = false;
        pusher_counts[i] = 0;
    }
    Reach whole = note_reach(ordered, step);
    EVENT_IF(whole.length == 1 && !whole.blocked, "moves-alone");
    EVENT_IF(whole.length > 1 && !whole.blocked, "push");
    EVENT_IF(whole.length > 1 && whole.blocked, "push-blocked");
    EVENT_IF(whole.length > 2, "chain-long");
    EVENT_IF(whole.visits >= MANY_VISITS, "wide-stack");
    for (int i = 0; i < knight_count; i++)
        EVENT_IF(whole.blocked && reaches[i].known && !reaches[i].blocked, "one-branch-blocked");
}

static bool touches_outsider(const Knight *knight) {
    for (int i = 0; i < knight_count; i++)
        for (int direction = 0; direction < 4; direction++)
            if (!knights[i].is_member && !is_gone(&knights[i]) &&
                contact(knight, &knights[i], STEPS[direction]))
                return true;
    return false;
}

/* Members who die in this order have already moved, and are not where an earlier one died. */
static bool enters_freed_cell(const Knight *knight, Step step) {
    for (int i = 0; i < knight_count; i++)
        if (!knights[i].is_member && is_gone(&knights[i]) && contact(knight, &knights[i], step))
            return true;
    return false;
}

static bool stays_on_trap(Rectangle place, Step step) {
    Rectangle kept = {place.top + (step.rows > 0), place.left + (step.columns > 0),
                      place.bottom - (step.rows < 0), place.right - (step.columns < 0)};
    return count_under(kept, TRAP) > 0;
}

/* Runs just before he moves. */
static void on_move(const Knight *knight, const Knight *ordered, Step step) {
    Rectangle place = knight->place;
    DETAIL("@move %d\n", knight->id);
    EVENT_IF(place.bottom - place.top != place.right - place.left, "oblong-moves");
    EVENT_IF(touches_outsider(knight), "side-contact");
    EVENT_IF(enters_freed_cell(knight, step), "enters-freed-cell");
    EVENT_IF(knight != ordered && stays_on_trap(place, step), "stays-on-trap");
    if (knight == ordered && count_under(after(place, step), TRAP) > 0) {
        DETAIL("@spared %d\n", knight->id);
        EVENT("pusher-on-trap");
    }
}

/* Being hurt is no event. Only damage reaches the answer, so it would be blamed for every mistake.
 */
static void on_hurt(const Knight *knight, int traps) {
    if (traps == 0)
        return;
    DETAIL("@hurt %d %d %d\n", knight->id, traps, knight->health);
    EVENT_IF(traps > 1, "several-traps");
    EVENT_IF(knight->damage > traps, "hurt-again");
    EVENT_IF(has_wide_contact[knight->id - 1], "wide-contact-hurts");
    EVENT_IF(pusher_counts[knight->id - 1] > 1, "two-routes-hurt");
    EVENT_IF(is_gone(knight), "dies");
    EVENT_IF(knight->health == 0, "dies-exactly");
    EVENT_IF(knight->health < 0, "overkill");
}

static void on_order_end(void) {
    DETAIL("@total %d\n@knights", damage_of_survivors());
    for (int i = 0; i < knight_count; i++)
        if (!is_gone(&knights[i]))
            DETAIL(" %d %d %d %d", knights[i].id, knights[i].place.top, knights[i].place.left,
                   knights[i].health);
    DETAIL("\n");
}

#endif
