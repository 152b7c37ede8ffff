/* tiny_gen.py, compiled. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    srand(argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 0);
    int n = 1 + rand() % 4, m = 1 + rand() % 4, k = 1 + rand() % 12;
    int x = rand() % n, y = rand() % m;
    printf("%d %d %d %d %d\n", n, m, x, y, k);
    for (int cell = 0; cell < n * m; cell++)
        printf("%d%c", cell == x * m + y ? 0 : rand() % 10, (cell + 1) % m ? ' ' : '\n');
    while (k--)
        printf("%d%c", 1 + rand() % 4, k ? ' ' : '\n');
    return 0;
}
