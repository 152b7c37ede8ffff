// Maze Runner. No square is searched for: each runner's best square follows from his gap to the
// exit, and the least of those wins. The square turns in place, four cells at a time, and each
// second walks only the runners who are still in the maze.
#include "io.h"

#include <limits.h>

enum { MIN_SIDE = 4, MAX_SIDE = 200, MAX_RUNNERS = 1000, MAX_SECONDS = 100000 };
enum { STRONGEST_WALL = 9 };

// A square is one integer that sorts as the rules do: its reach (the side less one), then its top
// row, then its left column, a byte each.
enum { FIELD_BITS = 8, FIELD_MASK = (1 << FIELD_BITS) - 1 };
_Static_assert(MAX_SIDE <= 1 << FIELD_BITS, "a row or column must fit its field");

typedef struct {
    int row, column; // From 0.
} Cell;

static int side, runner_count, second_count;
static unsigned char walls[MAX_SIDE * MAX_SIDE]; // Row by row.
static Cell runners[MAX_RUNNERS];                // Those still in the maze, in no order.
static Cell exit_cell;
static int steps_taken;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static unsigned char *wall_at(int row, int column) {
    return &walls[row * side + column];
}

static inline void move_runner(Cell *runner) {
    int row = runner->row + (exit_cell.row > runner->row ? 1 : -1);
    int column = runner->column + (exit_cell.column > runner->column ? 1 : -1);
    if (runner->row != exit_cell.row && !*wall_at(row, runner->column))
        runner->row = row;
    else if (runner->column != exit_cell.column && !*wall_at(runner->row, column))
        runner->column = column;
    else
        return;
    steps_taken++;
}

// The smallest square round both, pushed as far up and left as they and the board allow.
static inline int best_square(Cell runner) {
    int reach = larger(abs(runner.row - exit_cell.row), abs(runner.column - exit_cell.column));
    int top = larger(larger(runner.row, exit_cell.row) - reach, 0);
    int left = larger(larger(runner.column, exit_cell.column) - reach, 0);
    return (reach << FIELD_BITS | top) << FIELD_BITS | left;
}

// Returns the square to turn, which means nothing once no runner is left.
static int move_runners(void) {
    int least = INT_MAX;
    for (int i = runner_count - 1; i >= 0; i--) {
        move_runner(&runners[i]);
        int square = best_square(runners[i]);
        if (square >> 2 * FIELD_BITS == 0) // A reach of 0: he stands on the exit.
            runners[i] = runners[--runner_count];
        else if (square < least)
            least = square;
    }
    return least;
}

static inline unsigned char weakened(unsigned char wall) {
    return wall - (wall > 0);
}

// Ring by ring from the outside. Four pointers run clockwise along a ring's four sides.
static void turn_walls(unsigned char *corner, int reach) {
    const int stride = side;
    for (; reach > 0; reach -= 2, corner += stride + 1) {
        unsigned char *top = corner, *right = top + reach;
        unsigned char *left = corner + reach * stride, *bottom = left + reach;
        for (; top < corner + reach; top++, right += stride, bottom--, left -= stride) {
            unsigned char first = *top;
            *top = weakened(*left);
            *left = weakened(*bottom);
            *bottom = weakened(*right);
            *right = weakened(first);
        }
    }
    if (reach == 0)
        *corner = weakened(*corner);
}

static inline void turn_piece(Cell *piece, int top, int left, int reach) {
    int i = piece->row - top, j = piece->column - left;
    if (i >= 0 && i <= reach && j >= 0 && j <= reach)
        *piece = (Cell){top + j, left + reach - i};
}

static void play(void) {
    for (int second = 1; second <= second_count; second++) {
        int square = move_runners();
        if (runner_count == 0)
            return;
        int reach = square >> 2 * FIELD_BITS;
        int top = square >> FIELD_BITS & FIELD_MASK, left = square & FIELD_MASK;
        turn_walls(wall_at(top, left), reach);
        turn_piece(&exit_cell, top, left, reach);
        for (int i = 0; i < runner_count; i++)
            turn_piece(&runners[i], top, left, reach);
    }
}

static Cell read_cell(const char *row_name, const char *column_name) {
    int row = read_number(row_name, 1, side);
    int column = read_number(column_name, 1, side);
    if (*wall_at(row - 1, column - 1))
        fail("the start cell (%d, %d) is a wall", row, column);
    return (Cell){row - 1, column - 1};
}

static void read_game(void) {
    side = read_number("N", MIN_SIDE, MAX_SIDE);
    runner_count = read_number("M", 1, MAX_RUNNERS);
    second_count = read_number("K", 1, MAX_SECONDS);
    for (int row = 0; row < side; row++)
        read_digits(wall_at(row, 0), side, "a cell", 0, STRONGEST_WALL);
    for (int i = 0; i < runner_count; i++)
        runners[i] = read_cell("a runner's row", "a runner's column");
    exit_cell = read_cell("the exit's row", "the exit's column");
    expect_end_of_input();
    for (int i = 0; i < runner_count; i++)
        if (runners[i].row == exit_cell.row && runners[i].column == exit_cell.column)
            fail("runner %d starts on the exit", i + 1);
}

int main(void) {
    read_game();
    play();
    char lines[3 * MAX_NUMBER_BYTES];
    char *end = lines + sizeof lines;
    char *start = prepend_number(end, exit_cell.column + 1, '\n');
    start = prepend_number(start, exit_cell.row + 1, ' ');
    write_output(prepend_number(start, steps_taken, '\n'), end);
    return 0;
}
