"""Reads a walk and holds it to the contest's limits."""

from __future__ import annotations

from stressdiff.kit.tokens import Tokens

from .case import EAST, MAX_MOVES, MAX_SIDE, MAX_VALUE, SOUTH, Walk


def read(tokens: Tokens) -> Walk:
    rows = tokens.integer("N", 1, MAX_SIDE)
    columns = tokens.integer("M", 1, MAX_SIDE)
    start = tokens.integer("x", 0, rows - 1), tokens.integer("y", 0, columns - 1)
    count = tokens.integer("K", 1, MAX_MOVES)
    tokens.end_line()

    grid = []
    for row in range(rows):
        values = []
        for column in range(columns):
            value = tokens.integer(f"cell ({row}, {column})", 0, MAX_VALUE)
            if value and (row, column) == start:
                raise tokens.error(f"the cube starts on cell {start}, which must be 0, not {value}")
            values.append(value)
        tokens.end_line()
        grid.append(tuple(values))

    moves = tuple(tokens.integer(f"move {n} of {count}", EAST, SOUTH) for n in range(1, count + 1))
    tokens.end_line()
    return Walk(tuple(grid), start, moves)
