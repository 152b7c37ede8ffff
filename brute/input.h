/* Reads whole numbers from stdin. Bad input ends the program with one line on stderr. */
#ifndef BRUTE_INPUT_H
#define BRUTE_INPUT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define REJECT(...)                                                                                \
    (fputs("invalid input: ", stderr), fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(1))

static bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static int first_after_spaces(void) {
    int c = getchar();
    while (is_space(c))
        c = getchar();
    return c;
}

static int read_number(const char *name, int low, int high) {
    int c = first_after_spaces();
    if (c == EOF)
        REJECT("it ends before %s", name);
    bool negative = c == '-';
    if (c == '-' || c == '+')
        c = getchar();

    bool has_digits = false;
    long long value = 0;
    for (; c >= '0' && c <= '9'; c = getchar()) {
        has_digits = true;
        if (value <= high) /* Once too large it stops growing, so it cannot overflow. */
            value = value * 10 + (c - '0');
    }
    if (!has_digits || (c != EOF && !is_space(c)))
        REJECT("%s is not a whole number", name);
    if (negative)
        value = -value;
    if (value < low || value > high)
        REJECT("%s must be from %d to %d", name, low, high);
    return (int)value;
}

static void read_end(void) {
    if (first_after_spaces() != EOF)
        REJECT("there is more text after the last value");
}

#endif
