/* A hash table from 64-bit keys to numbers, and arrays that grow. */
#ifndef STRESSDIFF_TABLE_H
#define STRESSDIFF_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct table {
    struct slot *slots;
    size_t capacity, used;
};

/* Where the number for this key is kept. It is 0 for a new key, and the caller must then set it.
 * The pointer is good until the next call. */
size_t *stressdiff_slot(struct table *table, uint64_t key);

/* Returns the array, with room for at least one item more than `count`. */
void *stressdiff_make_room(void *items, size_t item_size, size_t count, size_t *capacity);

/* Returns a fresh allocation, and ends the program if it failed. */
void *stressdiff_allocated(void *memory);

#endif
