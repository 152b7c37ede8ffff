// Rudolph's Rebellion. A cell and a step are each one integer, steps follow from the signs of the
// gap to the target, a grid of ids tells who stands where, and each turn walks only the santas
// still in the game.
#include "io.h"

#include <limits.h>
#include <stdint.h>

enum { MIN_SIDE = 3, MAX_SIDE = 1000, MAX_STRIDE = 2048, MAX_TURNS = 100000, MAX_SANTAS = 1000 };
enum { NOBODY = 0, STUN_TURNS = 2 };

_Static_assert(MAX_STRIDE >= 2 * MAX_SIDE, "the longest throw must fit between two rows");
_Static_assert((2LL * MAX_SIDE + 1) * MAX_TURNS < INT_MAX, "a score must fit an int");

typedef struct Santa {
    int cell;
    int wakes_in_turn;
    int score; // Without the point for each turn, which is added once, when his game ends.
    struct Santa *previous, *next;
} Santa;

static int side, turn_count, santa_count, rudolph_power, santa_power;
static int rudolph;

// By id. Those still in the game form a ring in id order, through the spare entry at NOBODY.
static Santa santas[MAX_SANTAS + 1];
static Santa *const ring = &santas[NOBODY];

// Cell (r, c) is r * stride + c - 1, with rows 0 and N + 1 left empty. The stride is the least
// power of two from 2N up: a throw off either edge falls in the gap between two rows, and a small
// board stays within a page.
static uint16_t id_at[(MAX_SIDE + 2) * MAX_STRIDE];
static int stride, stride_bits;

static int row_of(int cell) {
    return cell >> stride_bits;
}

static int column_of(int cell) {
    return cell & (stride - 1);
}

static bool on_board(int cell) {
    return cell >= stride && row_of(cell) <= side && column_of(cell) < side;
}

static int sign(int value) {
    return (value > 0) - (value < 0);
}

// His `next` stays valid, so a walk of the ring survives the loss of the santa it stands on.
static void eliminate(Santa *santa, int turn) {
    santa->score += turn - 1;
    santa->previous->next = santa->next;
    santa->next->previous = santa->previous;
}

// Throws a santa, already lifted off the board, from Rudolph's cell.
static inline void collide(uint16_t id, int step, int power, int turn) {
    santas[id].score += power;
    santas[id].wakes_in_turn = turn + STUN_TURNS;
    for (int cell = rudolph + step * power; on_board(cell); cell += step) {
        uint16_t pushed = id_at[cell];
        id_at[cell] = id;
        santas[id].cell = cell;
        if (pushed == NOBODY)
            return;
        id = pushed;
    }
    eliminate(&santas[id], turn);
}

// Ties go to the larger row, then the larger column: that is, to the larger cell.
static int nearest_santa_cell(void) {
    int best_cell = 0;
    int best_distance = INT_MAX;
    for (const Santa *santa = ring->next; santa != ring; santa = santa->next) {
        int rows = row_of(santa->cell) - row_of(rudolph);
        int columns = column_of(santa->cell) - column_of(rudolph);
        int distance = rows * rows + columns * columns;
        if (distance < best_distance || (distance == best_distance && santa->cell > best_cell)) {
            best_distance = distance;
            best_cell = santa->cell;
        }
    }
    return best_cell;
}

static int rudolph_step(void) {
    // Santas crowd round Rudolph, so a look at his four sides, in tie order, often settles it.
    if (id_at[rudolph + stride] != NOBODY)
        return stride;
    if (id_at[rudolph + 1] != NOBODY)
        return 1;
    if (id_at[rudolph - 1] != NOBODY)
        return -1;
    if (id_at[rudolph - stride] != NOBODY)
        return -stride;
    // The axes add to the distance independently, so the best of the eight steps closes in on both.
    int target = nearest_santa_cell();
    return sign(row_of(target) - row_of(rudolph)) * stride +
           sign(column_of(target) - column_of(rudolph));
}

static void move_rudolph(int turn) {
    int step = rudolph_step();
    rudolph += step;
    uint16_t id = id_at[rudolph];
    if (id != NOBODY) {
        id_at[rudolph] = NOBODY;
        collide(id, step, rudolph_power, turn);
    }
}

// Returns 0 to stay. Only one step on each axis comes nearer, and it cannot leave the board; the
// one along the longer gap gains more. On a tie (up, right, down, left) the vertical step wins,
// except down against right.
static int santa_step(int cell) {
    int rows = row_of(rudolph) - row_of(cell);
    int columns = column_of(rudolph) - column_of(cell);
    int vertical = rows > 0 ? stride : -stride;
    int horizontal = columns > 0 ? 1 : -1;
    bool vertical_first = rows > 0 && columns > 0 ? rows > columns : abs(rows) >= abs(columns);
    int first = vertical_first ? vertical : horizontal;
    if (id_at[cell + first] == NOBODY)
        return first;
    int second = vertical_first ? horizontal : vertical;
    return rows != 0 && columns != 0 && id_at[cell + second] == NOBODY ? second : 0;
}

static void move_santa(Santa *santa, int turn) {
    int from = santa->cell;
    int step = santa_step(from);
    uint16_t id = id_at[from];
    id_at[from] = NOBODY;
    if (from + step == rudolph) {
        collide(id, -step, santa_power, turn);
    } else {
        id_at[from + step] = id;
        santa->cell = from + step;
    }
}

static void play(void) {
    for (int turn = 1; turn <= turn_count && ring->next != ring; turn++) {
        move_rudolph(turn);
        for (Santa *santa = ring->next; santa != ring; santa = santa->next)
            if (santa->wakes_in_turn <= turn)
                move_santa(santa, turn);
    }
    for (Santa *santa = ring->next; santa != ring; santa = santa->next)
        santa->score += turn_count;
}

static int read_cell(const char *row_name, const char *column_name) {
    int row = read_number(row_name, 1, side);
    int column = read_number(column_name, 1, side);
    return row * stride + column - 1;
}

static void read_santa(void) {
    int id = read_number("a santa's id", 1, santa_count);
    Santa *santa = &santas[id];
    if (santa->next != NULL)
        fail("duplicate santa id %d", id);
    santa->cell = read_cell("a santa's row", "a santa's column");
    if (santa->cell == rudolph)
        fail("santa %d overlaps Rudolph", id);
    if (id_at[santa->cell] != NOBODY)
        fail("santa %d overlaps santa %d", id, id_at[santa->cell]);
    id_at[santa->cell] = (uint16_t)id;
    santa->previous = santa - 1;
    santa->next = id < santa_count ? santa + 1 : ring;
}

static void read_game(void) {
    side = read_number("N", MIN_SIDE, MAX_SIDE);
    turn_count = read_number("M", 1, MAX_TURNS);
    santa_count = read_number("P", 1, MAX_SANTAS);
    rudolph_power = read_number("C", 1, side);
    santa_power = read_number("D", 1, side);
    while ((1 << stride_bits) < 2 * side)
        stride_bits++;
    stride = 1 << stride_bits;
    rudolph = read_cell("Rudolph's row", "Rudolph's column");
    for (int i = 0; i < santa_count; i++)
        read_santa();
    expect_end_of_input();
    ring->next = &santas[1];
    ring->previous = &santas[santa_count];
}

static void write_scores(void) {
    char line[MAX_SANTAS * MAX_NUMBER_BYTES];
    char *end = line + sizeof line;
    char *start = end;
    for (int id = santa_count; id >= 1; id--)
        start = prepend_number(start, santas[id].score, id == santa_count ? '\n' : ' ');
    write_output(start, end);
}

int main(void) {
    read_game();
    play();
    write_scores();
    return 0;
}
