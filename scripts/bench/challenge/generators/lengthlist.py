"""A length from 1 to 100, then that many values up to 1000."""

import random

n = random.randint(1, 100)
print(n)
print(*[random.randint(0, 1000) for _ in range(n)])
