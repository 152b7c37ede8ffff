"""A list of positions in itself, after its length."""

import random

n = random.randint(1, 30)
print(n)
print(*[random.randrange(n) for _ in range(n)])
