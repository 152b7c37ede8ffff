/* array_gen SEED MOST: an array of up to MOST values. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc < 3)
        return 1;
    srand((unsigned)strtol(argv[1], NULL, 10));
    long most = strtol(argv[2], NULL, 10), n = 1 + rand() % most;
    printf("%ld\n", n);
    for (long at = 0; at < n; at++)
        printf("%d%c", 1 + rand() % 1000000000, at + 1 < n ? ' ' : '\n');
    return 0;
}
