/* The supervisor's loop: a child for each case, held to the limits and cleared away after.
 *
 * Everything is static, since this is also linked into users' programs. */
#ifndef STRESSDIFF_SERVE_H
#define STRESSDIFF_SERVE_H

#include "channel.h"
#include "children.h"
#include "scratch.h"

#include <sched.h>
#include <sys/resource.h>
#include <time.h>

enum {
    ARGUMENT_BYTES = 64,
    STDERR_LIMIT_BYTES = 64 << 20,
    STDERR_KEPT_BYTES = 16 << 10,              /* from each end */
    CHECK_EVERY_US = ON_LINUX ? 10000 : 50000, /* elsewhere each check starts `ps` */
    /* So that a slow case never holds back the results before it: */
    LAST_START_US = 100000, /* a batch starts no case after this */
    PATIENCE_US = 200000,   /* and gives back one that takes this long, unless it came first */
    BUSY_MACHINE_FACTOR = 4,
};

struct server {
    struct batch_header batch;
    struct outbox outbox;
    DIR *folder;
    sigset_t usual_mask;
    char *argument;
};

static inline long now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

static inline uint32_t take_number(const char **payload) {
    uint32_t number;
    memcpy(&number, *payload, sizeof number);
    *payload += sizeof number;
    return number;
}

static inline const char *take_string(const char **payload) {
    const char *string = *payload;
    *payload += strlen(string) + 1;
    return string;
}

static inline void set_up_case(struct server *server, const char **payload) {
    empty_folder(server->folder);
    strncpy(server->argument, take_string(payload), ARGUMENT_BYTES - 1);
    uint32_t files = take_number(payload);
    for (uint32_t index = 0; index < files; index++) {
        const char *name = take_string(payload);
        uint32_t bytes = take_number(payload);
        if (!place_file(name, *payload, bytes, index == 0))
            give_up(&server->outbox);
        *payload += bytes;
    }
    if (!discard_captured(STDOUT_FILENO) || !discard_captured(STDERR_FILENO))
        give_up(&server->outbox);
}

static inline bool printed_too_much(const struct batch_header *batch) {
    return captured_bytes(STDOUT_FILENO) > batch->output_limit_bytes ||
           captured_bytes(STDERR_FILENO) > STDERR_LIMIT_BYTES;
}

/* A wall clock, since a CPU limit misses sleep. */
static inline bool took_too_long(const struct batch_header *batch, pid_t child, long wall_us) {
    long limit_us = batch->time_limit_ms * 1000L;
    return wall_us > limit_us && (wall_us - waiting_for_cpu_us(child) > limit_us ||
                                  wall_us > limit_us * BUSY_MACHINE_FACTOR);
}

/* Why to stop a child that is still running, or EXITED to let it go on. Memory is polled: under
 * an address-space limit a large allocation looks like a crash, and ASan cannot start. */
static inline enum ending reason_to_stop(const struct batch_header *batch, pid_t child,
                                         long wall_us, bool first) {
    if (printed_too_much(batch))
        return OUT_OF_OUTPUT;
    if (resident_kb(child) > (long)batch->memory_limit_kb)
        return OUT_OF_MEMORY;
    if (took_too_long(batch, child, wall_us))
        return OUT_OF_TIME;
    return !first && wall_us > PATIENCE_US ? END_OF_BATCH : EXITED;
}

static inline long peak_kb(const struct rusage *usage) {
#ifdef __APPLE__
    return usage->ru_maxrss / 1024;
#else
    return usage->ru_maxrss;
#endif
}

static inline struct result_header supervise(struct server *server, pid_t child, bool first) {
    const struct timespec tick = {.tv_nsec = CHECK_EVERY_US * 1000L};
    long started_us = now_us();
    long wall_us = 0;
    enum ending ending = EXITED;
    int status = 0;
    struct rusage usage = {0};
    pid_t ended = 0;
    while (!ended && ending == EXITED) {
        if (driver_left(REQUEST_FD, &tick, &server->usual_mask)) {
            end_descendants(child);
            _exit(0);
        }
        ended = wait4(child, &status, WNOHANG, &usage);
        wall_us = now_us() - started_us;
        if (!ended && wall_us >= CHECK_EVERY_US)
            ending = reason_to_stop(&server->batch, child, wall_us, first);
    }
    if (!ended) {
        kill(child, SIGKILL);
        wait4(child, &status, 0, &usage);
    }
    end_descendants(child);

    if (ending == EXITED && printed_too_much(&server->batch))
        ending = OUT_OF_OUTPUT;
    else if (ending == EXITED && peak_kb(&usage) > (long)server->batch.memory_limit_kb)
        ending = OUT_OF_MEMORY;
    else if (ending == EXITED && WIFSIGNALED(status))
        ending = SIGNALLED;
    int code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    return (struct result_header){
        .ending = ending, .code = (uint32_t)code, .wall_us = (uint32_t)wall_us};
}

static inline size_t at_most(size_t value, size_t limit) {
    return value < limit ? value : limit;
}

static inline void post_result(struct server *server, struct result_header result) {
    size_t errors = captured_bytes(STDERR_FILENO);
    size_t head = at_most(errors, STDERR_KEPT_BYTES);
    size_t tail = at_most(errors - head, STDERR_KEPT_BYTES);
    result.stdout_bytes =
        (uint32_t)at_most(captured_bytes(STDOUT_FILENO), server->batch.output_limit_bytes);
    result.stderr_bytes = (uint32_t)(head + tail);
    result.all_stderr_bytes = (uint32_t)errors;
    post(&server->outbox, &result, sizeof result);
    post_file_part(&server->outbox, STDOUT_FILENO, 0, result.stdout_bytes);
    post_file_part(&server->outbox, STDERR_FILENO, 0, head);
    post_file_part(&server->outbox, STDERR_FILENO, (off_t)(errors - tail), tail);
}

/* True in a child, false in the server once the batch is over. */
static inline bool run_batch(struct server *server, const char *payload) {
    long started_us = now_us();
    for (uint32_t index = 0; index < server->batch.cases; index++) {
        if (index > 0 && now_us() - started_us > LAST_START_US)
            break;
        set_up_case(server, &payload);
        pid_t child = fork();
        if (child < 0)
            give_up(&server->outbox);
        setpgid(child, 0); /* On both sides, so that the group exists whichever runs first. */
        if (child == 0)
            return true;
        struct result_header result = supervise(server, child, index == 0);
        if (result.ending == END_OF_BATCH)
            break;
        post_result(server, result);
    }
    return false;
}

/* Parent and child take turns, and waking another core for each turn doubles a fork's cost.
 * Between batches the server is let go, so that the scheduler can spread the workers. */
static inline void stay_on_this_core(bool stay) {
#if ON_LINUX
    static cpu_set_t allowed;
    if (!stay) {
        sched_setaffinity(0, sizeof allowed, &allowed);
        return;
    }
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t here;
    CPU_ZERO(&here);
    CPU_SET(core, &here);
    sched_setaffinity(0, sizeof here, &here);
#else
    (void)stay;
#endif
}

/* Returns only in a child, with the case's argument in place of "{argument}" among the words. */
static inline void serve(bool warm, char **words) {
    static char argument[ARGUMENT_BYTES];
    struct server server = {.outbox = {.bytes = map_unshared(OUTBOX_BYTES)}, .argument = argument};
    server.folder = opendir(".");
    int folder_fd = server.folder ? dirfd(server.folder) : -1;
    if (folder_fd < 0 || !capture(STDOUT_FILENO) || !capture(STDERR_FILENO))
        give_up(&server.outbox);
    start_watching_children(&server.usual_mask);

    for (;;) {
        const struct result_header ready = {.ending = END_OF_BATCH};
        post(&server.outbox, &ready, sizeof ready);
        flush_outbox(&server.outbox);

        receive(&server.batch, sizeof server.batch);
        char *payload = map_unshared(server.batch.payload_bytes);
        receive(payload, server.batch.payload_bytes);
        if (warm)
            stay_on_this_core(true);
        if (run_batch(&server, payload))
            break;
        if (warm)
            stay_on_this_core(false);
        munmap(payload, server.batch.payload_bytes);
    }
    close(REQUEST_FD);
    close(RESPONSE_FD);
    close(folder_fd);
    stop_watching_children(&server.usual_mask);
    for (char **word = words; word && *word; word++)
        if (strcmp(*word, "{argument}") == 0)
            *word = argument;
}

#endif
