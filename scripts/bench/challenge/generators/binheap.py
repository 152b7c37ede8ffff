"""A binary min-heap in preorder, with a dot for each missing child."""

import random


def heap(least: int, depth: int) -> str:
    if depth == 0 or random.random() < 0.3:
        return "."
    key = random.randint(least, 1000)
    return f"{key} {heap(key, depth - 1)} {heap(key, depth - 1)}"


print(heap(0, 5))
