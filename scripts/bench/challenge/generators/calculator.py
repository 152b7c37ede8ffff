"""Sums and quotients of integers, in prefix notation."""

import random


def expression(depth: int) -> str:
    if depth == 0 or random.random() < 0.3:
        return str(random.randint(-10, 10))
    return f"{random.choice('+/')} {expression(depth - 1)} {expression(depth - 1)}"


print(expression(5))
