/* The loop that runs for every case: generate, validate, answer, solve, compare.
 * run/protocol.py describes the job and its reply. */
#ifndef STRESSDIFF_JOB_H
#define STRESSDIFF_JOB_H

#include "bytes.h"

void do_job(struct text message, struct buffer *reply);

#endif
