"""Reads a game and holds it to the contest's limits."""

from __future__ import annotations

from stressdiff.kit.tokens import Tokens

from .case import MAX_SANTAS, MAX_SIDE, MAX_TURNS, MIN_SIDE, Game, Santa


def read(tokens: Tokens) -> Game:
    side = tokens.integer("N", MIN_SIDE, MAX_SIDE)
    turns = tokens.integer("M", 1, MAX_TURNS)
    count = tokens.integer("P", 1, MAX_SANTAS)
    rudolph_power = tokens.integer("C", 1, side)
    santa_power = tokens.integer("D", 1, side)
    tokens.end_line()
    rudolph = tokens.integer("Rudolph's row", 1, side), tokens.integer("Rudolph's column", 1, side)
    tokens.end_line()

    owners = {rudolph: "Rudolph"}
    santas: dict[int, Santa] = {}
    for index in range(1, count + 1):
        number = tokens.integer(f"the id on santa line {index} of {count}", 1, count)
        name = f"santa {number}"
        if number in santas:
            raise tokens.error(f"{name} is listed twice; each id from 1 to {count} must come once")
        cell = tokens.integer(f"{name}'s row", 1, side), tokens.integer(f"{name}'s column", 1, side)
        if cell in owners:
            raise tokens.error(f"{name} starts on the same cell as {owners[cell]}, {cell}")
        tokens.end_line()
        owners[cell] = name
        santas[number] = Santa(number, cell)
    return Game(side, turns, rudolph_power, santa_power, rudolph, tuple(santas.values()))
