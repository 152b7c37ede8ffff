/* Waiting for, measuring and ending child processes. */
#ifndef STRESSDIFF_CHILDREN_H
#define STRESSDIFF_CHILDREN_H

#include "platform.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#if ON_LINUX
#include <sys/prctl.h>
#endif

static inline void ignore_signal(int number) {
    (void)number;
}

/* SIGCHLD stays blocked outside pselect, so that an exit just before the call is not missed. */
static inline void start_watching_children(sigset_t *usual_mask) {
    struct sigaction action = {.sa_handler = ignore_signal};
    sigaction(SIGCHLD, &action, NULL);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    sigprocmask(SIG_BLOCK, &blocked, usual_mask);
    sigdelset(usual_mask, SIGCHLD);
#if ON_LINUX
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* Orphans come to us, even those that called setsid. */
#endif
}

static inline void stop_watching_children(const sigset_t *usual_mask) {
    (void)signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_SETMASK, usual_mask, NULL);
}

/* Sleeps until a child ends, the time passes or the driver's pipe closes; true for the last. */
static inline bool driver_left(int pipe_fd, const struct timespec *timeout, const sigset_t *mask) {
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(pipe_fd, &readable);
    return pselect(pipe_fd + 1, &readable, NULL, NULL, timeout, mask) > 0;
}

#if ON_LINUX

enum { PROC_TEXT_BYTES = 512 };

static inline bool read_proc(long pid, const char *name, char text[PROC_TEXT_BYTES]) {
    char path[96];
    (void)snprintf(path, sizeof path, "/proc/%ld/%s", pid, name);
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, PROC_TEXT_BYTES - 1);
    close(fd);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static inline long second_number(long pid, const char *name) {
    char text[PROC_TEXT_BYTES];
    const char *gap = read_proc(pid, name, text) ? strchr(text, ' ') : NULL;
    return gap ? strtol(gap, NULL, 10) : 0;
}

/* With its descendants, since a wrapper script may be all that we started. */
static inline long resident_kb(long pid) {
    long total = second_number(pid, "statm") * (sysconf(_SC_PAGESIZE) / 1024);
    char name[48];
    char list[PROC_TEXT_BYTES];
    (void)snprintf(name, sizeof name, "task/%ld/children", pid);
    if (read_proc(pid, name, list)) {
        char *rest = list;
        for (long child = strtol(rest, &rest, 10); child > 0; child = strtol(rest, &rest, 10))
            total += *rest == ' ' ? resident_kb(child) : 0; /* else the list was cut mid-number */
    }
    return total;
}

/* Time spent ready to run on a busy machine, which is not the program's fault. */
static inline long waiting_for_cpu_us(long pid) {
    return second_number(pid, "schedstat") / 1000;
}

static inline int kill_own_children(void) {
    int killed = 0;
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        long pid = strtol(entry->d_name, NULL, 10);
        char text[PROC_TEXT_BYTES];
        /* "pid (name) state parent", where the name may hold anything. */
        const char *name_end = pid > 0 && read_proc(pid, "stat", text) ? strrchr(text, ')') : NULL;
        if (name_end && strtol(name_end + strlen(") S"), NULL, 10) == getpid())
            killed += kill((pid_t)pid, SIGKILL) == 0;
    }
    closedir(processes);
    return killed;
}

#else

static inline long resident_kb(long pid) {
    char text[64];
    (void)snprintf(text, sizeof text, "ps -o rss= -p %ld 2>/dev/null", pid);
    FILE *answer = popen(text, "r");
    if (!answer)
        return 0;
    long kb = fgets(text, sizeof text, answer) ? strtol(text, NULL, 10) : 0;
    pclose(answer);
    return kb;
}

static inline long waiting_for_cpu_us(long pid) {
    (void)pid;
    return 0;
}

static inline int kill_own_children(void) {
    return 0; /* Without a subreaper, orphans go to init. */
}

#endif

/* Each round's victims hand their own children to us, until none is left. */
static inline void end_descendants(pid_t group) {
    killpg(group, SIGKILL);
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (ended > 0)
            continue;
        if (kill_own_children() == 0)
            return;
        waitpid(-1, NULL, 0);
    }
}

#endif
