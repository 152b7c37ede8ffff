"""Ordinary generators, each with a bug to look for and a validator, for both shrinkers' tests."""

from itertools import combinations
from typing import Callable, NamedTuple


class Example(NamedTuple):
    body: str
    fails: Callable
    is_valid: Callable

    @property
    def source(self):
        return "from random import *\n" + self.body


def rows(text):
    return [list(map(int, line.split())) for line in text.splitlines()]


def neighbours(text):
    (size, *_), *edges = rows(text)
    graph = {vertex: set() for vertex in range(1, size + 1)}
    for u, v in edges:
        graph[u].add(v)
        graph[v].add(u)
    return graph


def is_tree(text):
    graph, seen = neighbours(text), [1]
    for vertex in seen:
        seen += graph[vertex].difference(seen)
    return len(seen) == len(graph) == len(rows(text))


def has_two_forks(text):
    return sum(len(each) > 2 for each in neighbours(text).values()) > 1


def is_simple_graph(text):
    return (
        sum(map(len, neighbours(text).values())) == 2 * rows(text)[0][1] == 2 * len(rows(text)) - 2
    )


def has_triangle(text):
    graph = neighbours(text)
    return any(graph[u] & graph[v] for u, v in rows(text)[1:])


def is_array(text):
    (size,), values = rows(text)
    return len(values) == size and min(values) > 0


def has_pattern(text):
    return any(b < d < a < c for a, b, c, d in combinations(rows(text)[1][:12], 4))


def are_queries(text):
    (size, count), values, *queries = rows(text)
    return (len(values), len(queries)) == (size, count) and all(
        1 <= a <= size and (kind == 1 or (kind == 2 and a <= b <= size)) for kind, a, b in queries
    )


def misses_an_update(text):
    updated = set()
    for kind, a, b in rows(text)[2:]:
        if kind == 1:
            updated.add(a)
        elif any(a < at < b for at in updated):
            return True
    return False


def are_cases(text):
    (count,), *rest = rows(text)
    return len(rest) == 2 * count and all([len(b)] == a for a, b in zip(rest[::2], rest[1::2]))


def leaks_between_cases(text):
    arrays = rows(text)[2::2]
    return any(len(new) < len(old) and old[len(new)] > 500 for old, new in zip(arrays, arrays[1:]))


def is_grid(text):
    height, width, *grid = text.split()
    return len(grid) == int(height) and {len(row) for row in grid} == {int(width)}


def has_diagonal_walls(text):
    grid = text.split()[2:]
    return any(
        above[at : at + 2] + below[at : at + 2] == "#..#"
        for above, below in zip(grid, grid[1:])
        for at in range(len(above))
    )


SHUFFLED_TREE = Example(
    """
n = randint(2, 60)
names = sample(range(1, n + 1), n)
edges = [(names[randrange(i)], names[i]) for i in range(1, n)]
shuffle(edges)
print(n)
for edge in edges:
    print(*edge)
""",
    has_two_forks,
    is_tree,
)
PRUEFER_TREE = Example(
    """
n = randint(2, 40)
code, left = [randint(1, n) for _ in range(n - 2)], set(range(1, n + 1))
print(n)
for at, parent in enumerate(code):
    leaf = min(left.difference(code[at:]))
    left.remove(leaf)
    print(leaf, parent)
print(*left)
""",
    has_two_forks,
    is_tree,
)
GRAPH = Example(
    """
n = randint(2, 30)
m, edges = randint(1, min(60, n * (n - 1) // 2)), set()
while len(edges) < m:
    u, v = randint(1, n), randint(1, n)
    if u != v:
        edges.add((min(u, v), max(u, v)))
print(n, m)
for edge in sorted(edges):
    print(*edge)
""",
    has_triangle,
    is_simple_graph,
)
PERMUTATION = Example(
    "n = randint(1, 50); p = list(range(1, n + 1)); shuffle(p); print(n); print(*p)",
    has_pattern,
    lambda text: sorted(rows(text)[1]) == list(range(1, rows(text)[0][0] + 1)),
)
SORTED_DISTINCT = Example(
    "n = randint(1, 50); print(n); print(*sorted(sample(range(1, 10**9), n)))",
    lambda text: sum(value >= 1000 for value in rows(text)[1]) > 1,
    lambda text: is_array(text) and rows(text)[1] == sorted(set(rows(text)[1])),
)
QUERIES = Example(
    """
n, q = randint(1, 50), randint(1, 50)
print(n, q)
print(*[randint(-10**9, 10**9) for _ in range(n)])
for _ in range(q):
    if randint(1, 2) == 1:
        print(1, randint(1, n), randint(-10**9, 10**9))
    else:
        l = randint(1, n)
        print(2, l, randint(l, n))
""",
    misses_an_update,
    are_queries,
)
CASES = Example(
    """
def upto(limit):
    return randint(1, limit)
sizes = [upto(20) for _ in range(upto(20))]
print(len(sizes))
for n in sizes:
    print(n)
    print(*[upto(1000) for _ in range(n)])
""",
    leaks_between_cases,
    are_cases,
)
GRID = Example(
    """
n, m = randint(1, 30), randint(1, 30)
print(n, m)
for _ in range(n):
    print("".join("#" if random() < 0.1 else "." for _ in range(m)))
""",
    has_diagonal_walls,
    is_grid,
)
