"""Maze Runner as a student writes it: a board of walls, and a list of runners beside it."""

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
Cell = tuple[int, int]


def read_cell() -> Cell:
    r, c = map(int, input().split())
    return r - 1, c - 1


n, m, k = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
runners = [read_cell() for _ in range(m)]
er, ec = read_cell()
total = 0


def distance(r: int, c: int) -> int:
    return abs(r - er) + abs(c - ec)


def step(r: int, c: int) -> Cell:
    global total
    for dr, dc in STEPS:
        if distance(r + dr, c + dc) < distance(r, c) and board[r + dr][c + dc] == 0:
            total += 1
            return r + dr, c + dc
    return r, c


def find_square(candidates: list[Cell]) -> tuple[int, int, int]:
    for size in range(2, n + 1):
        for top in range(n - size + 1):
            for left in range(n - size + 1):
                if not (top <= er < top + size and left <= ec < left + size):
                    continue
                if any(top <= r < top + size and left <= c < left + size for r, c in candidates):
                    return top, left, size
    return 0, 0, n


def rotate(top: int, left: int, size: int) -> None:
    global er, ec
    old = [row[:] for row in board]
    for i in range(size):
        for j in range(size):
            board[top + j][left + size - 1 - i] = max(old[top + i][left + j] - 1, 0)
    for index, (r, c) in enumerate(runners):
        if top <= r < top + size and left <= c < left + size:
            runners[index] = (top + c - left, left + size - 1 - (r - top))
    er, ec = top + ec - left, left + size - 1 - (er - top)


for _second in range(k):
    runners = [step(r, c) for r, c in runners]
    runners = [cell for cell in runners if cell != (er, ec)]
    if not runners:
        break
    rotate(*find_square(runners))
print(total)
print(er + 1, ec + 1)
