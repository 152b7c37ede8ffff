"""A cube case, drawn in bulk, with the start last."""

import random

k = random.randint(1, 1000)
n, m = (random.randint(1, 20) for _ in range(2))
moves = random.choices("1234", k=k)
cells = random.choices(range(10), k=n * m)
x, y = random.randrange(n), random.randrange(m)
cells[x * m + y] = 0
print(n, m, x, y, k)
for row in range(n):
    print(*cells[row * m : row * m + m])
print(*moves)
