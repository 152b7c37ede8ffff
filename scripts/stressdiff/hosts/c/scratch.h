/* The files that a case sees: its working folder and descriptors 0, 1 and 2. */
#ifndef STRESSDIFF_SCRATCH_H
#define STRESSDIFF_SCRATCH_H

#include "channel.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Files, not pipes: a program that never reads, or writes much, cannot block us. */
static inline bool capture(int target_fd) {
    int fd = -1;
#if ON_LINUX && defined(MFD_CLOEXEC)
    fd = memfd_create("output", 0);
#endif
    if (fd < 0) {
        char name[] = "output.XXXXXX";
        fd = mkstemp(name);
        unlink(name);
    }
    return fd >= 0 && dup2(fd, target_fd) >= 0 && close(fd) == 0;
}

static inline size_t captured_bytes(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
}

static inline bool discard_captured(int fd) {
    return ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0;
}

/* A file left by one case would be state for the next. */
static inline void empty_folder(DIR *folder) {
    int folder_fd = dirfd(folder);
    if (folder_fd < 0)
        return;
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (!strcmp(name, ".") || !strcmp(name, "..") || unlinkat(folder_fd, name, 0) == 0)
            continue;
        fchmodat(folder_fd, name, S_IRWXU, 0);
        int inner_fd = openat(folder_fd, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
        DIR *inner = inner_fd < 0 ? NULL : fdopendir(inner_fd);
        if (inner) {
            empty_folder(inner);
            closedir(inner);
        }
        unlinkat(folder_fd, name, AT_REMOVEDIR);
    }
}

static inline bool place_file(const char *name, const char *bytes, size_t count, bool as_stdin) {
    int fd = open(name, O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (fd < 0)
        return false;
    bool placed = write_all(fd, bytes, count) &&
                  (!as_stdin || (lseek(fd, 0, SEEK_SET) == 0 && dup2(fd, STDIN_FILENO) >= 0));
    return close(fd) == 0 && placed;
}

#endif
