// Royal Knight Duel. A grid of ids tells who covers each cell. A step changes only a rectangle's
// front and back edges, so an order costs the edges of the knights that it moves, not their areas,
// and each knight keeps a running count of the traps under him.
#include "io.h"

enum { MIN_SIDE = 3, MAX_SIDE = 1000, MAX_KNIGHTS = 1000, MAX_ORDERS = 100000 };
enum { MAX_HEALTH = 100000, NOBODY = 0 };
enum { EMPTY, TRAP, WALL };
enum { UP, RIGHT, DOWN, LEFT };

typedef struct {
    int corner; // The top left cell.
    int height, width;
    int health, first_health;
    int traps;
    int last_order; // The latest order whose group he joined.
} Knight;

// A row or column of cells.
typedef struct {
    int first, end, pitch;
} Edge;

static int side, knight_count, order_count;
static Knight knights[MAX_KNIGHTS + 1]; // By id.

// Cell (r, c) is r * stride + c. Rows 0 and L + 1 are wall, and so is column 0, which also serves
// as column L + 1 of the row before.
static unsigned char ground[(MAX_SIDE + 2) * (MAX_SIDE + 1)];
static uint16_t id_at[(MAX_SIDE + 2) * (MAX_SIDE + 1)];
static int stride;

// The knight's own outermost cells on that side.
static inline Edge edge_of(const Knight *knight, int direction) {
    int first = knight->corner;
    if (direction == UP || direction == DOWN) {
        first += direction == DOWN ? (knight->height - 1) * stride : 0;
        return (Edge){first, first + knight->width, 1};
    }
    first += direction == RIGHT ? knight->width - 1 : 0;
    return (Edge){first, first + knight->height * stride, stride};
}

// Writes the id on the edge's cells, and returns how many are traps. None is a wall.
static inline int cover(Edge edge, uint16_t id) {
    int traps = 0;
    for (int cell = edge.first; cell < edge.end; cell += edge.pitch) {
        id_at[cell] = id;
        traps += ground[cell];
    }
    return traps;
}

static void remove_knight(const Knight *knight) {
    for (int row = 0; row < knight->height; row++)
        memset(&id_at[knight->corner + row * stride], NOBODY, knight->width * sizeof *id_at);
}

// Fills `group`, which starts with the ordered knight, and returns its size, or 0 if it is blocked.
static int gather(uint16_t *group, int direction, int step, int order) {
    int size = 1;
    for (int i = 0; i < size; i++) {
        Edge front = edge_of(&knights[group[i]], direction);
        for (int cell = front.first + step; cell < front.end + step; cell += front.pitch) {
            if (ground[cell] == WALL)
                return 0;
            uint16_t id = id_at[cell];
            if (id != NOBODY && knights[id].last_order != order) {
                knights[id].last_order = order;
                group[size++] = id;
            }
        }
    }
    return size;
}

static void carry_out(uint16_t ordered, int direction, int order) {
    static uint16_t group[MAX_KNIGHTS];
    const int steps[] = {[UP] = -stride, [RIGHT] = 1, [DOWN] = stride, [LEFT] = -1};
    int step = steps[direction], opposite = (direction + 2) % 4;
    group[0] = ordered;
    int size = gather(group, direction, step, order);
    // Every back edge is cleared before any front edge is written, since they are the same cells.
    for (int i = 0; i < size; i++) {
        Knight *knight = &knights[group[i]];
        knight->traps -= cover(edge_of(knight, opposite), NOBODY);
    }
    for (int i = 0; i < size; i++) {
        Knight *knight = &knights[group[i]];
        knight->corner += step;
        knight->traps += cover(edge_of(knight, direction), group[i]);
        if (i > 0 && (knight->health -= knight->traps) <= 0)
            remove_knight(knight);
    }
}

static void read_board(void) {
    stride = side + 1;
    memset(ground, WALL, stride);
    for (int row = 1; row <= side; row++) {
        ground[row * stride] = WALL;
        read_digits(&ground[row * stride + 1], side, "a cell", EMPTY, WALL);
    }
    memset(&ground[(side + 1) * stride], WALL, stride);
}

static void read_knight(uint16_t id) {
    Knight *knight = &knights[id];
    int row = read_number("a knight's row", 1, side);
    int column = read_number("a knight's column", 1, side);
    knight->corner = row * stride + column;
    knight->height = read_number("a knight's height", 1, side + 1 - row);
    knight->width = read_number("a knight's width", 1, side + 1 - column);
    knight->health = knight->first_health = read_number("a knight's health", 1, MAX_HEALTH);
    int end = knight->corner + knight->height * stride;
    for (int first = knight->corner; first < end; first += stride)
        for (int cell = first; cell < first + knight->width; cell++) {
            if (ground[cell] == WALL)
                fail("knight %d covers a wall", id);
            if (id_at[cell] != NOBODY)
                fail("knight %d overlaps knight %d", id, id_at[cell]);
            id_at[cell] = id;
            knight->traps += ground[cell];
        }
}

int main(void) {
    side = read_number("L", MIN_SIDE, MAX_SIDE);
    knight_count = read_number("N", 1, MAX_KNIGHTS);
    order_count = read_number("Q", 1, MAX_ORDERS);
    read_board();
    for (int id = 1; id <= knight_count; id++)
        read_knight((uint16_t)id);
    for (int order = 1; order <= order_count; order++) {
        int id = read_number("an order's knight", 1, knight_count);
        int direction = read_number("an order's direction", UP, LEFT);
        if (knights[id].health > 0)
            carry_out((uint16_t)id, direction, order);
    }
    expect_end_of_input();

    int damage = 0;
    for (int id = 1; id <= knight_count; id++)
        if (knights[id].health > 0)
            damage += knights[id].first_health - knights[id].health;
    char line[MAX_NUMBER_BYTES];
    char *end = line + sizeof line;
    write_output(prepend_number(end, damage, '\n'), end);
    return 0;
}
