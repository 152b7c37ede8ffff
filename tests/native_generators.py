"""C and C++ generators for the tests of recording, and a small stand-in for testlib.h."""

# The headings are those that the hooks look for. The arithmetic is our own.
TESTLIB = r"""
#ifndef _TESTLIB_H_
#define _TESTLIB_H_
#include <cstdio>
#include <cstdlib>
#include <vector>
class random_t {
    unsigned long long seed = 1;
    unsigned long long step() { return (seed = seed * 2862933555777941757ULL + 3037000493) >> 11; }
public:
    void setSeed(long long value) { seed = value; }
    int next(int n) { return int(step() % n); }
    long long next(long long n) { return step() % n; }
    int next(int from, int to) { return from + next(to - from + 1); }
    double next() { return step() % 1000003 / 1000003.0; }
    int wnext(int n, int type) { int a = next(n), b = next(n); return a < b ? b : a; }
    template <typename C>
    typename C::value_type any(const C &c) { return c[next(int(c.size()))]; }
    template <typename T, typename E>
    std::vector<E> perm(T size, E first) {
        std::vector<E> p;
        for (T i = 0; i < size; i++) p.insert(p.begin() + next(int(i) + 1), first + i);
        return p;
    }
} rnd;
template <typename I>
void shuffle(I from, I to) {
    for (; to - from > 1; --to) std::swap(to[-1], from[rnd.next(int(to - from))]);
}
void registerGen(int, char **argv, int) { rnd.setSeed(atoll(argv[1])); }
#endif
"""

WITH_TESTLIB = r"""
#include "../lib/testlib.h"
int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = rnd.next(1, 40);
    std::vector<int> a;
    for (int i = 0; i < n; i++) a.push_back(rnd.next(0, 99));
    shuffle(a.begin(), a.end());
    printf("%d\n", n);
    for (int x : a) printf("%d ", x);
    printf("\n%d %d %d\n", rnd.wnext(9, 1), rnd.next() < 0.5, rnd.any(std::vector<int>{3, 4}));
    for (int x : rnd.perm(n, 1)) printf("%d ", x);
    puts("");
}
"""

# Lines 2 and 3 are shuffled alike, from a copy of the engine.
WITH_ENGINES = r"""
#include <algorithm>
#include <cstdio>
#include <random>
#define int long long
std::mt19937_64 wide;
int between(std::mt19937 &rng, int a, int b) { return std::uniform_int_distribution(a, b)(rng); }
signed main(signed, char **argv) {
    std::mt19937 rng(atoi(argv[1]));
    std::default_random_engine small(rng());
    wide.seed(rng());
    int n = between(rng, 1, 40);
    std::vector<int> a, b;
    for (int i = 0; i < n; i++) a.push_back(small() % 100), b.push_back(-a[i]);
    auto saved = rng;
    std::vector<int> order{7, 8, 9};
    std::random_shuffle(order.begin(), order.end());
    std::shuffle(a.begin(), a.end(), rng);
    std::shuffle(b.begin(), b.end(), saved);
    printf("%lld\n", n);
    for (int x : a) printf("%lld ", x);
    puts("");
    for (int x : b) printf("%lld ", x);
    printf("\n%lu %d", wide(), std::bernoulli_distribution(0.5)(wide));
    printf(" %.1f", std::uniform_real_distribution<>(1, 9)(wide));
    printf(" %d %lld\n", std::discrete_distribution<>({1, 2})(wide), order[0]);
}
"""

ARRAY_IN_C = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(int argc, char **argv) {
    srand(SEED);
    int n = SIZE;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d ", rand() % 100);
    puts("");
}
"""


def array_in_c(size="1 + rand() % 30", seed="atoi(argv[1]) + 1"):
    return ARRAY_IN_C.replace("SIZE", size).replace("SEED", seed)
