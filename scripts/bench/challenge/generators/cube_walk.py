"""A cube case with many empty cells, and a walk that seldom meets a wall."""

import random

STEPS = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}

n, m, k = random.randint(1, 20), random.randint(1, 20), random.randint(1, 1000)
x, y = random.randrange(n), random.randrange(m)
print(n, m, x, y, k)
for i in range(n):
    print(
        *(
            0 if (i, j) == (x, y) or random.random() < 0.3 else random.randint(1, 9)
            for j in range(m)
        )
    )
moves: list[int] = []
while len(moves) < k:
    move = random.choice(list(STEPS))
    row, column = x + STEPS[move][0], y + STEPS[move][1]
    if 0 <= row < n and 0 <= column < m:
        x, y = row, column
    elif random.random() < 0.5:
        continue
    moves.append(move)
print(*moves)
