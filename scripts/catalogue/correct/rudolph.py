"""Rudolph's Rebellion as a student writes it: a board, and a list of positions beside it."""

INFINITY = 10**9
RUDOLPH = -1
SANTA_STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

n, m, p, c, d = map(int, input().split())
rr, rc = map(int, input().split())
board = [[0] * (n + 1) for _ in range(n + 1)]
where = [(0, 0)] * (p + 1)
score = [0] * (p + 1)
stun = [0] * (p + 1)
out = [False] * (p + 1)
board[rr][rc] = RUDOLPH
for _line in range(1, p + 1):
    number, row, column = map(int, input().split())
    where[number] = (row, column)
    board[row][column] = number


def inside(r: int, k: int) -> bool:
    return 1 <= r <= n and 1 <= k <= n


def distance(r: int, k: int) -> int:
    return (r - rr) ** 2 + (k - rc) ** 2


def land(santa: int, r: int, k: int, dr: int, dk: int, pushes: int = 0) -> None:
    if not inside(r, k):
        out[santa] = True
        return
    other = board[r][k]
    board[r][k] = santa
    where[santa] = (r, k)
    if other:
        land(other, r + dr, k + dk, dr, dk, pushes + 1)


def collide(santa: int, dr: int, dk: int, power: int) -> None:
    score[santa] += power
    stun[santa] = 2
    land(santa, rr + dr * power, rc + dk * power, dr, dk)


def choose_target() -> int:
    target, best = 0, (INFINITY, 0, 0)
    for santa in range(1, p + 1):
        r, k = where[santa]
        key = (distance(r, k), -r, -k)
        if not out[santa] and key < best:
            target, best = santa, key
    return target


def move_rudolph() -> None:
    global rr, rc
    r, k = where[choose_target()]
    dr, dk = (r > rr) - (r < rr), (k > rc) - (k < rc)
    board[rr][rc] = 0
    rr, rc = rr + dr, rc + dk
    hit = board[rr][rc]
    board[rr][rc] = RUDOLPH
    if hit:
        collide(hit, dr, dk, c)


def move_santa(santa: int) -> None:
    r, k = where[santa]
    step, nearest = None, distance(r, k)
    for dr, dk in SANTA_STEPS:
        free = inside(r + dr, k + dk) and board[r + dr][k + dk] in (0, RUDOLPH)
        if free and distance(r + dr, k + dk) < nearest:
            step, nearest = (dr, dk), distance(r + dr, k + dk)
    if step is None:
        return
    dr, dk = step
    board[r][k] = 0
    if board[r + dr][k + dk] == RUDOLPH:
        collide(santa, -dr, -dk, d)
    else:
        board[r + dr][k + dk] = santa
        where[santa] = (r + dr, k + dk)


for _turn in range(m):
    if all(out[1:]):
        break
    move_rudolph()
    for number in range(1, p + 1):
        if not out[number] and stun[number] == 0:
            move_santa(number)
    for number in range(1, p + 1):
        stun[number] = max(0, stun[number] - 1)
        if not out[number]:
            score[number] += 1
print(*score[1:])
