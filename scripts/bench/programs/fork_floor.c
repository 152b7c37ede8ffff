/* Forks and waits as fast as it can, on one core: fork_floor COUNT CORE */
#define _GNU_SOURCE
#include <sched.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
#ifdef __linux__
    cpu_set_t here;
    CPU_ZERO(&here);
    CPU_SET(strtol(argv[2], NULL, 10), &here);
    sched_setaffinity(0, sizeof here, &here);
#endif
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
        pid_t child = fork();
        if (child == 0)
            _exit(0);
        waitpid(child, NULL, 0);
    }
    return 0;
}
