/* Include first: chooses between the Linux mechanisms and plain POSIX. */
#ifndef STRESSDIFF_PLATFORM_H
#define STRESSDIFF_PLATFORM_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#if defined(__linux__) && !defined(STRESSDIFF_POSIX)
#define ON_LINUX 1
#else
#define ON_LINUX 0
#endif

/* Where a server finds the driver's pipes. run/protocol.py describes what they carry. */
enum { REQUEST_FD = 3, RESPONSE_FD = 4 };

#endif
