/* Lets a reference tell what it does, at no cost to the plain build.
 *
 *   (default)       TRACED(call) compiles to nothing.
 *   -DTRACE_EVENTS  The names of the events that happened are written at exit, a name a line, to
 *                   the descriptor TRACE_FD, which is stderr unless it is defined.
 *   -DTRACE         Events and details go to stdout as they happen, as lines that start with "@".
 */
#ifndef BRUTE_TRACE_H
#define BRUTE_TRACE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(TRACE)

#define TRACING
#define DETAILS_WANTED true
#define EVENT_IF(condition, name) ((condition) ? (void)puts("@event " name) : (void)0)

#elif defined(TRACE_EVENTS)

#define TRACING
#define DETAILS_WANTED false
/* This build runs on every case, so a condition is not looked at again once it has held. */
#define EVENT_IF(condition, name)                                                                  \
    do {                                                                                           \
        static bool seen;                                                                          \
        if (!seen && (condition)) {                                                                \
            seen = true;                                                                           \
            remember_event(name "\n");                                                             \
        }                                                                                          \
    } while (0)

#include <unistd.h>

#ifndef TRACE_FD
#define TRACE_FD STDERR_FILENO
#endif

static char event_lines[4096];
static size_t event_bytes;

static void write_events(void) {
    if (write(TRACE_FD, event_lines, event_bytes) < 0)
        perror("cannot write the events");
}

static void remember_event(const char *line) {
    if (event_bytes == 0)
        atexit(write_events);
    while (*line && event_bytes < sizeof event_lines)
        event_lines[event_bytes++] = *line++;
}

#endif

#ifdef TRACING
#define TRACED(call) (call)
#define EVENT(name) EVENT_IF(true, name)
#define DETAIL(...) (DETAILS_WANTED ? (void)printf(__VA_ARGS__) : (void)0)
#else
#define TRACED(call) ((void)0)
#endif

#endif
