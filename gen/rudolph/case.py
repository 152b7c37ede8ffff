"""A game of Rudolph's Rebellion, its limits and its layout."""

from __future__ import annotations

from typing import NamedTuple

from stressdiff.kit.play import Point

MIN_SIDE, MAX_SIDE = 3, 50
MAX_TURNS = 1000
MAX_SANTAS = 30


class Santa(NamedTuple):
    id: int
    cell: Point


class Game(NamedTuple):
    side: int  # N
    turns: int  # M
    rudolph_power: int  # C
    santa_power: int  # D
    rudolph: Point
    santas: tuple[Santa, ...]  # in the order of the input's lines


def write(game: Game) -> str:
    return (
        f"{game.side} {game.turns} {len(game.santas)} {game.rudolph_power} {game.santa_power}\n"
        f"{game.rudolph[0]} {game.rudolph[1]}\n"
    ) + "".join(f"{number} {row} {column}\n" for number, (row, column) in game.santas)


def describe(game: Game) -> str:
    return f"N={game.side}, M={game.turns}, P={len(game.santas)}"
