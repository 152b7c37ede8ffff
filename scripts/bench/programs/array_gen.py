"""array_gen.py SEED MOST: an array of up to MOST values."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, int(sys.argv[2]))
print(n)
print(*[random.randint(1, 10**9) for _ in range(n)])
