// Destroy the Turret. Each unbroken turret is one integer key that sorts as the rules do, so one
// pass over a packed list finds attacker and target. Repair touches no turret: keys hold the power
// less the turns played, and those who miss a repair lose one instead. The laser's search starts
// at the attacker and stops at the target.
#include "io.h"

enum { MIN_SIDE = 4, MAX_SIDE = 200, MAX_CELLS = MAX_SIDE * MAX_SIDE };
enum { MAX_TURNS = 100000, MAX_POWER = 100000 };
enum { RIGHT, DOWN, LEFT, UP, DIRECTIONS }; // In the laser's order of preference.

// From its top, a key holds the power plus the turns not yet played (of MAX_TURNS), then MAX_TURNS
// less the turn of the last attack, then the id. Ids count from the largest r + c, and within
// that from the largest c. So the weakest turret has the least key.
enum { ID_BITS = 16, TURN_BITS = 17, POWER_SHIFT = ID_BITS + TURN_BITS };
typedef uint64_t Key;
_Static_assert(MAX_CELLS <= 1 << ID_BITS && MAX_TURNS < 1 << TURN_BITS, "the fields must fit");

// A broken turret counts as seen in every turn, so the search needs no second test.
enum { BROKEN = MAX_TURNS + 1 };

typedef struct Turret {
    struct Turret *neighbours[DIRECTIONS];
    struct Turret *reached_from;
    int seen_in; // The last turn in which the laser's search came here, or BROKEN.
    int slot;    // Where its key is.
} Turret;

static int row_count, column_count, turn_count;
static Turret turrets[MAX_CELLS]; // By id.
static Key keys[MAX_CELLS];       // Of the unbroken turrets, in no order.
static int unbroken_count;

static Key key_of(const Turret *turret, int power, int turns_played, int attacked_in) {
    return (Key)(power + MAX_TURNS - turns_played) << POWER_SHIFT |
           (Key)(MAX_TURNS - attacked_in) << ID_BITS | (Key)(turret - turrets);
}

static int power_of(Key key, int turns_played) {
    return (int)(key >> POWER_SHIFT) - MAX_TURNS + turns_played;
}

static Turret *turret_of(Key key) {
    return &turrets[key & ((1U << ID_BITS) - 1)];
}

// Takes the keys in pairs: only the lesser of two can be the least, and the other the greatest.
static inline void find_extremes(Key *least, Key *greatest) {
    Key low = keys[0], high = keys[0];
    for (const Key *pair = keys + unbroken_count % 2; pair < keys + unbroken_count; pair += 2) {
        if (pair[0] < pair[1]) {
            low = pair[0] < low ? pair[0] : low;
            high = pair[1] > high ? pair[1] : high;
        } else {
            low = pair[1] < low ? pair[1] : low;
            high = pair[0] > high ? pair[0] : high;
        }
    }
    *least = low;
    *greatest = high;
}

static inline void hit(Turret *turret, int damage, int turn) {
    Key *key = &keys[turret->slot];
    if (power_of(*key, turn - 1) > damage) {
        *key -= (Key)(damage + 1) << POWER_SHIFT; // The one more is the repair that it misses.
        return;
    }
    *key = keys[--unbroken_count];
    turret_of(*key)->slot = turret->slot;
    turret->seen_in = BROKEN;
}

static inline Turret **visit(Turret *turret, Turret *from, Turret **queue_end, int turn) {
    if (turret->seen_in < turn) {
        turret->seen_in = turn;
        turret->reached_from = from;
        *queue_end++ = turret;
    }
    return queue_end;
}

// Breadth first, in the order of preference, so each turret is first reached by its best path.
static bool find_path(Turret *attacker, const Turret *target, int turn) {
    static Turret *queue[MAX_CELLS];
    Turret **end = visit(attacker, attacker, queue, turn);
    for (Turret **next = queue; next < end; next++) {
        Turret *from = *next;
        end = visit(from->neighbours[RIGHT], from, end, turn);
        end = visit(from->neighbours[DOWN], from, end, turn);
        end = visit(from->neighbours[LEFT], from, end, turn);
        end = visit(from->neighbours[UP], from, end, turn);
        if (target->seen_in == turn)
            return true;
    }
    return false;
}

// Goes once round the target, clockwise from the cell above it.
static void splash(const Turret *attacker, const Turret *target, int damage, int turn) {
    static const int ROUND[] = {UP, RIGHT, DOWN, DOWN, LEFT, LEFT, UP, UP};
    for (size_t i = 0; i < sizeof ROUND / sizeof *ROUND; i++) {
        Turret *beside = target->neighbours[ROUND[i]];
        if (beside != attacker && beside->seen_in != BROKEN)
            hit(beside, damage, turn);
        target = beside;
    }
}

static void play_turn(int turn) {
    Key least, greatest;
    find_extremes(&least, &greatest);
    Turret *attacker = turret_of(least), *target = turret_of(greatest);
    int power = power_of(least, turn - 1) + row_count + column_count;
    keys[attacker->slot] = key_of(attacker, power, turn, turn);
    if (find_path(attacker, target, turn))
        for (Turret *on = target->reached_from; on != attacker; on = on->reached_from)
            hit(on, power / 2, turn);
    else
        splash(attacker, target, power / 2, turn);
    hit(target, power, turn);
}

static void read_turrets(void) {
    static Turret *turret_at[MAX_CELLS]; // Row by row, from 0.
    Turret *next = turrets;
    for (int sum = row_count + column_count - 2; sum >= 0; sum--)
        for (int row = sum < column_count ? 0 : sum - column_count + 1;
             row < row_count && row <= sum; row++)
            turret_at[row * column_count + sum - row] = next++;

    int cell_count = row_count * column_count;
    for (int cell = 0; cell < cell_count; cell++) {
        Turret *turret = turret_at[cell];
        Turret *right = turret_at[(cell + 1) % column_count ? cell + 1 : cell + 1 - column_count];
        Turret *below = turret_at[(cell + column_count) % cell_count];
        turret->neighbours[RIGHT] = right;
        turret->neighbours[DOWN] = below;
        right->neighbours[LEFT] = below->neighbours[UP] = turret;
        int power = read_number("a turret's power", 0, MAX_POWER);
        if (power == 0) {
            turret->seen_in = BROKEN;
        } else {
            turret->slot = unbroken_count++;
            keys[turret->slot] = key_of(turret, power, 0, 0);
        }
    }
}

int main(void) {
    row_count = read_number("N", MIN_SIDE, MAX_SIDE);
    column_count = read_number("M", MIN_SIDE, MAX_SIDE);
    turn_count = read_number("K", 1, MAX_TURNS);
    read_turrets();
    expect_end_of_input();
    if (unbroken_count < 2)
        fail("fewer than two turrets are unbroken");

    int turns_played = 0;
    while (turns_played < turn_count && unbroken_count > 1)
        play_turn(++turns_played);

    Key least, greatest;
    find_extremes(&least, &greatest);
    char line[MAX_NUMBER_BYTES];
    char *end = line + sizeof line;
    write_output(prepend_number(end, power_of(greatest, turns_played), '\n'), end);
    return 0;
}
