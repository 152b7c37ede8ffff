"""An ordinary generator of tiny cube cases."""

import random
import sys

random.seed(int(sys.argv[1]))
n, m, k = random.randint(1, 4), random.randint(1, 4), random.randint(1, 12)
x, y = random.randrange(n), random.randrange(m)
print(n, m, x, y, k)
for row in range(n):
    print(*[0 if (row, column) == (x, y) else random.randint(0, 9) for column in range(m)])
print(*[random.randint(1, 4) for _ in range(k)])
