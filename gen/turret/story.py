"""Turns the trace of brute/turret_trace.h into pictures and sentences. It applies no rule."""

from __future__ import annotations

from collections.abc import Mapping

from stressdiff.kit.case import Case
from stressdiff.kit.definition import Story, Trace
from stressdiff.kit.grid import values_by_cell
from stressdiff.kit.narration import (
    DIRECTIONS,
    Details,
    details_by_step,
    in_groups,
    listed,
    named,
)
from stressdiff.kit.play import Arrow, Board, Mark, Play, Point, Role, Step

from .events import EVENTS

LEGEND = (
    (Mark("9", "lead"), "attacker"),
    (Mark("9", "target"), "target"),
    (Mark("9", "hit"), "also hit"),
)
# Why a turret was chosen, by the last rule that was needed (Rule in the trace).
ATTACKER_TIES = ("", "the latest attack", "the larger r + c", "the larger c")
TARGET_TIES = ("", "the oldest attack", "the smaller r + c", "the smaller c")


def tell(game: Case, trace: Trace) -> Play:
    def board(powers: Mapping[Point, int], roles: Mapping[Point, Role]) -> Board:
        marks = {at: Mark(str(p), roles.get(at, "plain")) for at, p in powers.items() if p > 0}
        return Board("powers", range(1, game.N + 1), range(1, game.M + 1), marks)

    powers = values_by_cell(game.power)
    start, steps = board(powers, {}), []
    for details in details_by_step(trace):
        attacker, target = (_cell(details[kind][0]) for kind in ("attacker", "target"))
        hit = [_cell(line) for line in details["hit"]]
        roles: dict[Point, Role] = dict.fromkeys(hit, "hit")
        roles.update({attacker: "lead", target: "target"})
        earlier, powers = powers, values_by_cell(in_groups(details["powers"][0], game.M))
        sentences = [*_choices(details, earlier), _attack(details), *_outcome(details, powers)]
        arrows = _laser([attacker, *hit], details) or [Arrow(attacker, target, "shell")]
        steps.append(
            Step(
                [board(powers, roles)],
                sentences,
                arrows,
                focus=[attacker, target, *hit],
                totals=details["greatest"][0],
                lead_up=[board(earlier, roles)],
            )
        )
    return Play("turn", [start], steps, ["greatest power"], legend=LEGEND)


def _cell(line: tuple[int, ...]) -> Point:
    return line[0], line[1]


def _laser(path: list[Point], details: Details) -> list[Arrow]:
    """A step that wraps round takes two arrows: one off the board, and one back onto it."""
    arrows = []
    for (r, c), end, (rows, columns, _) in zip(path, path[1:], details["laser"]):
        arrows.append(Arrow((r, c), (r + rows, c + columns), "laser"))
        if arrows[-1].end != end:
            arrows.append(Arrow((end[0] - rows, end[1] - columns), end, "laser"))
    return arrows


def _choices(details: Details, powers: Mapping[Point, int]) -> list[str]:
    def reason(kind: str, ties: tuple[str, ...]) -> str:
        r, c, rule = details[kind][0][:3]
        return f"{r, c} with {powers[r, c]}" + (f" (a tie: {ties[rule]} wins)" if rule else "")

    return [
        f"The weakest is {reason('attacker', ATTACKER_TIES)}. "
        f"It gains N + M and attacks with {details['attacker'][0][3]}.",
        f"The target is the strongest: {reason('target', TARGET_TIES)}.",
    ]


def _attack(details: Details) -> str:
    if details["shell"]:
        spared = " The attacker is beside the target, but is not hurt." * details["shell"][0][0]
        return f"No path leads there, so it fires a shell.{spared}"
    way = ", ".join(DIRECTIONS[rows, columns] for rows, columns, _ in details["laser"])
    tied = any(tied for *_, tied in details["laser"])
    why = "of the shortest paths, the first by right, down, left, up"
    return f"The laser goes {way}: {why if tied else 'the only shortest path'}."


def _outcome(details: Details, powers: Mapping[Point, int]) -> list[str]:
    damages = {(r, c): damage for r, c, damage in details["hit"]}
    broken = [cell for cell in damages if powers[cell] == 0]
    losses = f"The target loses {damages.pop(_cell(details['target'][0]))}"
    if damages:
        verb = "lose {} each" if len(damages) > 1 else "loses {}"
        losses += f"; {listed(damages)} {verb.format(max(damages.values()))}"
    sentences = [f"{losses}." + (f" That breaks {named('turret', broken)}." if broken else "")]
    if details["repaired"][0][0]:
        sentences.append("Repair adds 1 to each turret that took no part.")
    if sum(power > 0 for power in powers.values()) == 1:
        sentences.append("One turret is left, so the game ends.")
    return sentences


def prefix(game: Case, count: int) -> Case:
    return game.replace(K=count)


STORY = Story(EVENTS, tell, lambda game: game.K, prefix)
