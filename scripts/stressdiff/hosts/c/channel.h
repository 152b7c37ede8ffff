/* The server's end of the pipes to the driver. */
#ifndef STRESSDIFF_CHANNEL_H
#define STRESSDIFF_CHANNEL_H

#include "platform.h"

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum ending {
    EXITED,
    SIGNALLED,
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    OUT_OF_OUTPUT,
    SERVER_FAULT,
    END_OF_BATCH
};

struct batch_header {
    uint32_t cases, payload_bytes, time_limit_ms, memory_limit_kb, output_limit_bytes;
};

struct result_header {
    uint32_t ending, code, wall_us, stdout_bytes, stderr_bytes, all_stderr_bytes;
};

enum { OUTBOX_BYTES = 1 << 16 };

/* Results wait here, since waking the driver for each one costs a good part of a fork. */
struct outbox {
    char *bytes;
    size_t used;
};

/* Memory that a child does not inherit: it would count as the program's, and be copied. */
static inline char *map_unshared(size_t bytes) {
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        _exit(1);
#if ON_LINUX
    madvise(memory, bytes, MADV_DONTFORK);
#endif
    return memory;
}

static inline bool write_all(int fd, const char *bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(fd, bytes, count);
        if (written <= 0)
            return false;
        bytes += written;
        count -= (size_t)written;
    }
    return true;
}

/* The pipe's end is how the driver says that it is done. */
static inline void receive(void *target, size_t count) {
    for (char *next = target; count > 0;) {
        ssize_t got = read(REQUEST_FD, next, count);
        if (got <= 0)
            _exit(0);
        next += got;
        count -= (size_t)got;
    }
}

static inline void flush_outbox(struct outbox *outbox) {
    if (!write_all(RESPONSE_FD, outbox->bytes, outbox->used))
        _exit(0);
    outbox->used = 0;
}

static inline void post(struct outbox *outbox, const void *bytes, size_t count) {
    if (outbox->used + count > OUTBOX_BYTES)
        flush_outbox(outbox);
    memcpy(outbox->bytes + outbox->used, bytes, count);
    outbox->used += count;
}

static inline void post_file_part(struct outbox *outbox, int fd, off_t from, size_t count) {
    while (count > 0) {
        if (outbox->used == OUTBOX_BYTES)
            flush_outbox(outbox);
        size_t room = OUTBOX_BYTES - outbox->used;
        ssize_t got = pread(fd, outbox->bytes + outbox->used, count < room ? count : room, from);
        if (got <= 0)
            _exit(1);
        outbox->used += (size_t)got;
        from += got;
        count -= (size_t)got;
    }
}

/* Our own failure, sent as such so that it is never taken for the program's. */
static inline _Noreturn void give_up(struct outbox *outbox) {
    struct result_header fault = {.ending = SERVER_FAULT, .code = (uint32_t)errno};
    post(outbox, &fault, sizeof fault);
    flush_outbox(outbox);
    _exit(1);
}

#endif
