"""A number of lists, then each on its own line, after its length."""

import random

lists = random.randint(0, 10)
print(lists)
for _ in range(lists):
    n = random.randint(0, 20)
    print(n, *[random.randint(-(10**9), 10**9) for _ in range(n)])
