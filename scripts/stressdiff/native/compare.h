/* The built-in ways to compare an output with the answer. */
#ifndef STRESSDIFF_COMPARE_H
#define STRESSDIFF_COMPARE_H

#include "bytes.h"

struct comparison {
    bool exact, ignore_case;
    long double abs_tolerance, rel_tolerance; /* negative when there is none */
};

/* No token differs, though under `exact` the white space may. */
#define NO_TOKEN UINT64_MAX

bool is_blank(struct text text);

/* `wrong_token` gets the index of the first token that differs, is missing or is extra. */
bool outputs_match(const struct comparison *comparison, struct text answer, struct text output,
                   uint64_t *wrong_token);

#endif
