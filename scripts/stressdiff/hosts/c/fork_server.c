/* Linked into a C or C++ program, turns it into a server that forks for each case. */
#include "serve.h"

/* Priority 101 is before the program's own static constructors, some of which read stdin.
 * Only glibc is known to pass constructors the arguments of main. */
#ifdef __GLIBC__
__attribute__((constructor(101))) static void serve_before_main(int argc, char **argv) {
    char *argument = serve(true);
    if (*argument && argc > 1)
        argv[1] = argument;
}
#else
__attribute__((constructor(101))) static void serve_before_main(void) {
    if (*serve(true))
        abort(); /* The driver then runs this program fresh. */
}
#endif
