/* A site is the call stack of a draw. Its name lists the return addresses, outermost first, each
 * as a decimal offset from main and followed by '>'. */
#ifndef STRESSDIFF_SITES_H
#define STRESSDIFF_SITES_H

#include <stddef.h>

struct site {
    char *name;
    size_t number;     /* From 0, in the order that sites became known. */
    const char *queue; /* The text of the values that the plan still has for it. */
    size_t segment;    /* The segment of the plan that the queue belongs to. */
    size_t misses;     /* How many of its values had to be made up. */
};

/* The site of the call that made this stack frame. The generator must keep frame pointers. */
struct site *stressdiff_site_at(void *frame);

struct site *stressdiff_site_named(const char *name, size_t length);

/* NULL past the last one. */
struct site *stressdiff_site_numbered(size_t number);

#endif
