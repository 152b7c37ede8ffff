"""Two positive integers."""

import random

print(random.randint(1, 1000), random.randint(1, 1000))
