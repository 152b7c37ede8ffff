"""Format files, each with a check of its inputs that is written without the format's help."""

from math import gcd


def numbers(text):
    return [[int(word) for word in line.split()] for line in text.split("\n")[:-1]]


def is_connected(size, edges, first=1):
    neighbours = {vertex: [] for vertex in range(first, first + size)}
    for one, other, *_ in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    reached, queue = {first}, [first]
    for vertex in queue:
        new = set(neighbours[vertex]) - reached
        reached |= new
        queue += new
    return len(reached) == size


def graph(text):
    (n, m), values, *edges = numbers(text)
    assert 2 <= n <= 100_000 and n - 1 <= m <= 200_000 and (len(values), len(edges)) == (n, m)
    assert all(abs(value) <= 10**9 for value in values)
    assert all(u != v and 1 <= w <= 1000 for u, v, w in edges) and is_connected(n, edges)


def dice(text):
    (n, m, x, y, k), *grid, moves = numbers(text)
    assert len(grid) == n <= 20 and all(len(row) == m <= 20 for row in grid)
    assert (
        x >= 0 and y >= 0 and grid[x][y] == 0 and {v for row in grid for v in row} <= {*range(10)}
    )
    assert 1 <= len(moves) == k <= 1000 and set(moves) <= {1, 2, 3, 4}


def trees(text):
    lines = iter(numbers(text))
    total = 0
    for _ in range(next(lines)[0]):
        (n,) = next(lines)
        total += n
        assert n >= 2 and is_connected(n, [next(lines) for _ in range(n - 1)])
    assert 0 < total <= 200_000 and next(lines, None) is None


def brackets(text):
    header, word, *queries = (line.split() for line in text.splitlines())
    n, q = map(int, header)
    assert len(word[0]) == n and set(word[0]) <= set("()") and len(queries) == q >= 1
    for kind, first, second in queries:
        assert 1 <= int(first) <= n
        assert second in "()" if kind == "1" else kind == "2" and int(first) <= int(second) <= n


def ordered(text):
    (n, k), values, order, *points = numbers(text)
    assert 1 <= k <= n == len(values) == len(points) and values == sorted(set(values))
    assert sorted(order) == list(range(1, n + 1)) and len(set(map(tuple, points))) == n
    assert all(0 <= x <= 9 and 0 <= y <= 9 and (x, y) != (0, 0) for x, y in points)


def simple(text):
    (n, m), *edges = numbers(text)
    assert len(edges) == m == len(set(map(tuple, edges))) and is_connected(n, edges, 0)
    assert all(0 <= u < v < n for u, v in edges)


def until_zeros(text):
    *pairs, last = numbers(text)
    assert last == [0, 0] and [0, 0] not in pairs and 1 <= len(pairs) <= 50
    assert all(0 <= a <= 3 and 0 <= b <= 10**18 and b % 1000 == 0 for a, b in pairs)


def marbles(text):
    header, *rows = text.splitlines()
    n, m = map(int, header.split())
    assert 3 <= len(rows) == n <= 10 and all(
        len(row) == m and row[0] == row[-1] == "#" for row in rows
    )
    assert rows[0] == rows[-1] == "#" * m and all(text.count(mark) == 1 for mark in "RBO")


def coprime(text):
    (t,), *lines = numbers(text)
    assert len(lines) == 2 * t
    for (n, s), values in zip(lines[::2], lines[1::2]):
        assert len(values) == n and sum(values) == s and min(values) >= 1 and gcd(n, s) == 1


def parents(text):
    (n,), above, *rows = numbers(text)
    assert len(above) == n - 1 and all(1 <= p < child for child, p in enumerate(above, 2))
    assert len(rows) == n and all(k == len(set(rest)) == len(rest) for k, *rest in rows)


def matrix(text):
    (n,), *rows = numbers(text)
    assert n % 2 == 0 and len(rows) == n and rows == [list(row) for row in zip(*rows)]
    assert not any(rows[at][at] for at in range(n))


def words(text):
    count, *lines, sentence = text.splitlines()
    names, shares = zip(*map(str.split, lines))
    assert len(set(names)) == int(count) and all(
        len(n) <= 3 and set(n) <= set("abc") for n in names
    )
    assert all(len(share) == 4 and 0 <= float(share) <= 1 for share in shares)
    assert sentence == " ".join(sentence.split()) and 1 <= len(sentence) <= 80


def rectangles(text):
    (side, n), *rows = numbers(text)
    assert len(rows) == n and all(min(r, h) >= 1 and r + h - 1 <= side for r, h in rows)
    assert side * n <= 500


EXAMPLES = {
    graph: """
        N M
        a[N]
        M lines: u v w

        2 <= N <= 100,000
        N - 1 <= M <= 200,000
        -10^9 <= a <= 10^9
        1 <= u, v <= N
        1 <= w <= 1000
        u != v
        connected(u, v)
    """,
    dice: """
        N M x y K
        N lines: cell[M]
        move[K]

        1 <= N, M <= 20
        0 <= x < N
        0 <= y < M
        1 <= K <= 1000
        0 <= cell <= 9
        1 <= move <= 4
        require cell[x][y] == 0
    """,
    trees: """
        T
        T times:
          N
          N - 1 lines: u v

        1 <= T <= 1000
        2 <= N <= 2 * 10^5
        1 <= u, v <= N
        tree(u, v)
        sum(N) <= 2 * 10^5
    """,
    brackets: """
        N Q
        s
        Q lines, one of:
          1 i c
          2 l r

        1 <= N, Q <= 10^5
        s of "()"
        len(s) == N
        1 <= i <= N
        c in "(", ")"
        1 <= l <= r <= N
    """,
    ordered: """
        N K
        a[N]
        p[N]
        N lines: x y

        (1 ≤ K ≤ N ≤ 99, |a_i| ≤ 10⁹)
        sorted(a), distinct(a)
        permutation(p)
        0 ≤ x, y ≤ 9
        distinct(x, y)
        (x, y) != (0, 0)
    """,
    simple: """
        N M
        M lines: u v

        $1 \\le N \\le 2 \\times 10^{3}$
        0 <= M <= min(N(N-1)/2, 1e4)
        0 <= u < v < N
        simple(u, v); connected(u, v)
    """,
    until_zeros: """
        K lines: a b
        0 0

        1 <= K <= 50
        0 <= a <= 3
        0 <= b <= 1e18
        b % 1000 == 0
    """,
    marbles: """
        N M
        N lines: s

        3 <= N, M <= 10
        s of ".#RBO"
        len(s) == M
        border(s) == "#"
        count(s, "R") == 1
        count(s, "B") == 1
        count(s, "O") == 1
    """,
    coprime: """
        T
        T times:
            n S
            a[n]

        1 <= T <= 500
        1 <= n <= 100
        1 <= S <= 10^6
        1 <= a <= 10^6
        sum(a) == S
        require math.gcd(len(a), S) == 1  # n and S must be coprime
    """,
    parents: """
        N
        p[N - 1]
        N lines: k b[k]

        1 <= N <= 1000
        1 <= p <= index(p)
        0 <= k <= 20
        1 <= b <= N
        distinct(b) per line
    """,
    matrix: """
        N
        N lines: S[N]

        4 <= N <= 20
        N % 2 == 0
        0 <= S <= 100
        symmetric(S)
        diagonal(S) == 0
    """,
    words: """
        N
        N lines: name share
        sentence

        1 <= N <= 30
        name of "a-c"
        1 <= |name| <= 3
        distinct(name)
        0.00 <= share <= 1.00
        sentence of "a-z "
        1 <= len(sentence) <= 80
    """,
    rectangles: """
        L N
        N lines: r h

        1 <= L, N <= 400
        N * L <= 500
        1 <= r, h <= L
        r + h - 1 <= L
    """,
}
