/* Starts every process that the driver needs, and ends it with all its descendants when the
 * lifeline closes, as it does even when the driver is killed.
 *
 *     guard LIFELINE_FD STACK_MB exec COMMAND...    COMMAND is a warm server, or a compiler
 *     guard LIFELINE_FD STACK_MB fresh COMMAND...   serve, and start COMMAND anew for each case
 *
 * The driver's pipes are stdin and stdout. */
#include "serve.h"

enum { LIFELINE_FD = 5, LARGEST_FILE_BYTES = 1 << 30 };

static void set_soft_limit(int resource, rlim_t wanted) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(resource, &limit);
}

static _Noreturn void become(rlim_t stack_mb, bool fresh, char **command) {
    set_soft_limit(RLIMIT_STACK, stack_mb << 20);
    set_soft_limit(RLIMIT_FSIZE, LARGEST_FILE_BYTES);
    set_soft_limit(RLIMIT_CORE, 0);
    if (fresh)
        serve(false, command);
    execvp(command[0], command);
    (void)fprintf(stderr, "stressdiff cannot start it: %s", strerror(errno));
    _exit(127);
}

static void move_descriptor(int from, int to) {
    if (from != to && (dup2(from, to) < 0 || close(from) != 0))
        _exit(127);
}

int main(int argc, char **argv) {
    if (argc < 5)
        return 127;
    move_descriptor((int)strtol(argv[1], NULL, 10), LIFELINE_FD);
    move_descriptor(STDIN_FILENO, REQUEST_FD);
    move_descriptor(STDOUT_FILENO, RESPONSE_FD);
    if (open("/dev/null", O_RDONLY) != STDIN_FILENO || open("/dev/null", O_WRONLY) != STDOUT_FILENO)
        return 127;

    sigset_t usual_mask;
    start_watching_children(&usual_mask);
    pid_t child = fork();
    if (child < 0)
        return 127;
    setpgid(child, 0);
    if (child == 0) {
        close(LIFELINE_FD);
        stop_watching_children(&usual_mask);
        become(strtoul(argv[2], NULL, 10), strcmp(argv[3], "fresh") == 0, argv + 4);
    }
    close(REQUEST_FD);
    close(RESPONSE_FD);

    int status = 0;
    pid_t ended = 0;
    while (!ended && !driver_left(LIFELINE_FD, NULL, &usual_mask))
        ended = waitpid(child, &status, WNOHANG);
    /* Without a subreaper only the server knows its running case: let it end that first. */
    const struct timespec moment = {.tv_nsec = 5000000};
    for (int tries = ON_LINUX ? 0 : 100; !ended && tries > 0; tries--) {
        nanosleep(&moment, NULL);
        ended = waitpid(child, &status, WNOHANG);
    }
    end_descendants(child);
    return ended == child && WIFEXITED(status) ? WEXITSTATUS(status) : 127;
}
