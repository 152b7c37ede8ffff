"""Destroy the Turret as a student writes it: a scan for each choice, and a search with a queue."""

from collections import deque

INFINITY = 10**9
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
Cell = tuple[int, int]

n, m, k = map(int, input().split())
power = [list(map(int, input().split())) for _ in range(n)]
last_attack = [[0] * m for _ in range(n)]


def unbroken() -> list[Cell]:
    return [(r, c) for r in range(n) for c in range(m) if power[r][c] > 0]


def choose_attacker(turrets: list[Cell]) -> Cell:
    found, least = (0, 0), (INFINITY, 0, 0, 0)
    for r, c in turrets:
        key = (power[r][c], -last_attack[r][c], -(r + c), -c)
        if key < least:
            found, least = (r, c), key
    return found


def choose_target(turrets: list[Cell]) -> Cell:
    found, greatest = (0, 0), (0, 0, 0, 0)
    for r, c in turrets:
        rank = (power[r][c], -last_attack[r][c], -r - c, -c)
        if rank > greatest:
            found, greatest = (r, c), rank
    return found


def laser_path(start: Cell, end: Cell) -> list[Cell]:
    paths = {start: [start]}
    queue = deque([start])
    while queue and end not in paths:
        r, c = queue.popleft()
        for dr, dc in STEPS:
            nr, nc = (r + dr) % n, (c + dc) % m
            if power[nr][nc] > 0 and (nr, nc) not in paths:
                paths[nr, nc] = [*paths[r, c], (nr, nc)]
                queue.append((nr, nc))
    return paths.get(end, [])


def shell_splash(attacker: Cell, target: Cell) -> list[Cell]:
    around = [((target[0] + dr) % n, (target[1] + dc) % m) for dr, dc in AROUND]
    return [cell for cell in around if cell != attacker]


def play(turn: int, turrets: list[Cell]) -> None:
    attacker = ar, ac = choose_attacker(turrets)
    target = tr, tc = choose_target(turrets)
    power[ar][ac] += n + m
    last_attack[ar][ac] = turn
    damage = power[ar][ac]
    path = laser_path(attacker, target)
    grazed = path[1:-1] if path else shell_splash(attacker, target)
    power[tr][tc] -= damage
    for r, c in grazed:
        power[r][c] -= damage // 2
    involved = {attacker, target, *grazed}
    for r, c in turrets:
        if (r, c) not in involved:
            power[r][c] += 1


for number in range(1, k + 1):
    left = unbroken()
    if len(left) == 1:
        break
    play(number, left)
print(max(map(max, power)))
