"""A cube case, drawn in the order of the input."""

import random

n, m = random.randint(1, 20), random.randint(1, 20)
x, y = random.randint(0, n - 1), random.randint(0, m - 1)
k = random.randint(1, 1000)
grid = [[random.randint(0, 9) for _ in range(m)] for _ in range(n)]
grid[x][y] = 0
print(n, m, x, y, k)
for row in grid:
    print(*row)
print(*[random.randint(1, 4) for _ in range(k)])
