"""Five lists of 16-bit integers, each on its own line, after its length."""

import random

for _ in range(5):
    n = random.randint(0, 10)
    print(n, *[random.randint(-32768, 32767) for _ in range(n)])
