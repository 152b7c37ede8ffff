"""Every valid input of a given size: N + M + 2P for rudolph, cells + moves for cube."""

from itertools import permutations, product


def rudolph(size):
    for side, santas in product(range(3, size), range(1, size)):
        turns = size - side - 2 * santas
        if turns < 1:
            continue
        board = [f"{row} {column}\n" for row, column in product(range(1, side + 1), repeat=2)]
        for rudolph_cell, *cells in permutations(board, santas + 1):
            for lines in permutations(f"{number} {cell}" for number, cell in enumerate(cells, 1)):
                for c, d in product(range(1, side + 1), repeat=2):
                    yield f"{side} {turns} {santas} {c} {d}\n{rudolph_cell}{''.join(lines)}"


def cube(size):
    """The rules only copy values, so a cell is 0 or a value that no other cell has."""
    for rows, columns in product(range(1, size), repeat=2):
        count = size - rows * columns
        if count < 1:
            continue
        for values in product(*((0, number) for number in range(1, rows * columns + 1))):
            grid = "".join(
                " ".join(map(str, values[at : at + columns])) + "\n"
                for at in range(0, len(values), columns)
            )
            starts = [divmod(at, columns) for at, value in enumerate(values) if not value]
            for (x, y), moves in product(starts, product("1234", repeat=count)):
                yield f"{rows} {columns} {x} {y} {count}\n{grid}{' '.join(moves)}\n"


OF_SIZE = {"rudolph": rudolph, "cube": cube}


def size_of(problem, text):
    first, second, third, _, last = map(int, text.split()[:5])
    return first + second + 2 * third if problem == "rudolph" else first * second + last
