"""A list of integers, after its length."""

import random

n = random.randint(0, 30)
print(n)
print(*[random.randint(-(10**9), 10**9) for _ in range(n)])
