"""A list after its length, then one of its elements."""

import random

n = random.randint(1, 30)
values = [random.randint(-100, 100) for _ in range(n)]
print(n)
print(*values)
print(random.choice(values))
