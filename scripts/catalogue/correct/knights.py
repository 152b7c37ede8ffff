"""Royal Knight Duel as a student writes it: a board of ids, and a search for who is pushed."""

TRAP, WALL = 1, 2
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

size, n, q = map(int, input().split())
ground = [list(map(int, input().split())) for _ in range(size)]
owner = [[0] * size for _ in range(size)]
place = [(0, 0, 0, 0)] * (n + 1)
health = [0] * (n + 1)
damage = [0] * (n + 1)


def cells(knight: int) -> list[tuple[int, int]]:
    r, c, h, w = place[knight]
    return [(r + i, c + j) for i in range(h) for j in range(w)]


def paint(knight: int, value: int) -> None:
    for r, c in cells(knight):
        owner[r][c] = value


def is_wall(r: int, c: int) -> bool:
    return not (0 <= r < size and 0 <= c < size) or ground[r][c] == WALL


def gather(knight: int, dr: int, dc: int, group: list[int]) -> bool:
    group.append(knight)
    for r, c in cells(knight):
        if is_wall(r + dr, c + dc):
            return False
    for r, c in cells(knight):
        other = owner[r + dr][c + dc]
        if other and other not in group and not gather(other, dr, dc, group):
            return False
    return True


def hurt(knight: int) -> None:
    traps = sum(ground[r][c] == TRAP for r, c in cells(knight))
    health[knight] -= traps
    damage[knight] += traps
    if health[knight] <= 0:
        paint(knight, 0)


def carry_out(ordered: int, dr: int, dc: int) -> None:
    group: list[int] = []
    if not gather(ordered, dr, dc, group):
        return
    for knight in group:
        paint(knight, 0)
    for knight in group:
        r, c, h, w = place[knight]
        place[knight] = (r + dr, c + dc, h, w)
        paint(knight, knight)
    for knight in group[1:]:
        hurt(knight)


for number in range(1, n + 1):
    row, column, height, width, health[number] = map(int, input().split())
    place[number] = (row - 1, column - 1, height, width)
    paint(number, number)
for _order in range(q):
    number, direction = map(int, input().split())
    if health[number] > 0:
        carry_out(number, *STEPS[direction])
print(sum(damage[i] for i in range(1, n + 1) if health[i] > 0))
