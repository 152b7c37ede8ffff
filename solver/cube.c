// Rolling a cube. The grid is flat and walled in, so a move is one addition and one test. The side
// faces are indexed by the move they face, so all four rolls are the same exchange.
#include "io.h"

#include <string.h>

enum { MAX_SIDE = 1000, MAX_MOVES = 1000000, MAX_VALUE = 9, WALL = MAX_VALUE + 1 };
enum { EAST = 1, WEST, NORTH, SOUTH, MOVE_END };

static const unsigned char OPPOSITE[MOVE_END] = {
    [EAST] = WEST, [WEST] = EAST, [NORTH] = SOUTH, [SOUTH] = NORTH};

// Rows are packed to the input's width, so a small grid stays within a page or two.
static unsigned char grid[(MAX_SIDE + 2) * (MAX_SIDE + 1)];
static unsigned char moves[MAX_MOVES];
static char output[2 * MAX_MOVES];

// Returns the top left cell. One wall between two rows bounds them both.
static unsigned char *read_grid(int rows, int columns, int stride) {
    unsigned char *origin = grid + stride;
    memset(grid, WALL, (size_t)stride * (size_t)(rows + 2));
    for (int row = 0; row < rows; row++)
        read_digits(origin + row * stride, columns, "a cell's value", 0, MAX_VALUE);
    return origin;
}

// Returns the end of the output.
static char *roll(unsigned char *cell, int stride, int move_count) {
    const long step[MOVE_END] = {[EAST] = 1, [WEST] = -1, [NORTH] = -stride, [SOUTH] = stride};
    unsigned char side[MOVE_END] = {0};
    unsigned char top = 0;
    unsigned char bottom = 0;
    char *line = output;
    for (int i = 0; i < move_count; i++) {
        int ahead = moves[i];
        unsigned char value = cell[step[ahead]];
        if (value == WALL)
            continue;
        cell += step[ahead];

        int behind = OPPOSITE[ahead];
        unsigned char lands = side[ahead];
        side[ahead] = top;
        top = side[behind];
        side[behind] = bottom;

        *cell = value == 0 ? lands : 0;
        bottom = value == 0 ? lands : value;
        *line++ = (char)('0' + top);
        *line++ = '\n';
    }
    return line;
}

int main(void) {
    int rows = read_number("N", 1, MAX_SIDE);
    int columns = read_number("M", 1, MAX_SIDE);
    int start_row = read_number("x", 0, rows - 1);
    int start_column = read_number("y", 0, columns - 1);
    int move_count = read_number("K", 1, MAX_MOVES);
    int stride = columns + 1;
    unsigned char *start = read_grid(rows, columns, stride) + start_row * stride + start_column;
    if (*start != 0)
        fail("the start cell must hold 0");
    read_digits(moves, move_count, "a move", EAST, SOUTH);
    expect_end_of_input();
    write_output(output, roll(start, stride, move_count));
    return 0;
}
