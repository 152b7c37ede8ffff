/* Hands out the values of the plan on stdin. hosts/player.py gives the rules, which are the same
 * for every language, and shrink/draws/encoding.py gives the text of a plan. */
#ifndef STRESSDIFF_PLAYER_H
#define STRESSDIFF_PLAYER_H

#include <stdbool.h>

#include "recorder.h"
#include "sites.h"

/* The first call reads stdin. With nothing there, the generator's own draws stand. */
bool stressdiff_has_plan(void);

/* These two may return a value out of range, which the caller clamps. */
stressdiff_integer stressdiff_take_integer(struct site *site, stressdiff_integer low,
                                           stressdiff_integer high);
double stressdiff_take_real(struct site *site, double low, double high);

/* Fills `sources` with a permutation of 0 to count - 1, in the order of the next values. */
void stressdiff_take_order(struct site *site, size_t *sources, size_t count);

#endif
