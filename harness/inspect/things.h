/* A variable or a block of the heap, laid out as the cells that the student's page draws. */
#ifndef INSPECT_THINGS_H
#define INSPECT_THINGS_H

#include "inspect/objects.h"

/* A number or a pointer. */
struct thing_cell {
    struct object object; /* its `frame` is stale, and not needed */
    size_t size;
    bool is_pointer;
    size_t number;   /* among all cells */
    json_t *history; /* borrowed */

    bool was_read;
    unsigned char bytes[LARGEST_SCALAR];
    const struct thing *target;
    bool shows_string; /* that is not drawn, and may change with no change here */
};

struct thing {
    uint64_t key; /* the variable's DIE, or the block's serial */
    uint64_t address, size;
    bool is_alive;
    size_t number;
    json_t *json; /* borrowed */
    struct thing_cell *cells;
    size_t cell_count;
    size_t part_count; /* cells, and all else in its shape */
};

/* `count` objects in a row, from `first`. It is added to the two arrays of JSON. `name` is NULL for
 * a block. */
struct thing *thing_make(const char *name, const struct object *first, uint64_t count,
                         json_t *things, json_t *cells);
void thing_free(struct thing *thing);

#endif
