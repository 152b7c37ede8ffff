/* Linked into a C or C++ program, turns it into a server that forks for each case. */
#include "serve.h"

/* Priority 101 is before the program's own static constructors, some of which read stdin.
 * Only glibc is known to pass constructors the arguments of main. */
__attribute__((constructor(101))) static void serve_before_main(int argc, char **argv) {
    (void)argc;
#ifndef __GLIBC__
    argv = NULL; /* A generator then misses its seed, which the driver notices. */
#endif
    serve(true, argv);
}
