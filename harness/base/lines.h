/* Walking two texts side by side, line by line. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include "base/buf.h"

struct lines {
    struct bytes *items; /* to free() */
    size_t count;
    size_t next; /* the first that has not been compared */
};

enum diff_side { DIFF_BOTH, DIFF_EXPECTED, DIFF_ACTUAL };

/* A line of output keeps its '\n', so that a missing last one is a difference. */
struct lines lines_of(struct bytes text, bool is_output);
size_t lines_left(const struct lines *lines);
bool lines_match(const struct lines *expected, const struct lines *actual);
/* Of two next lines that differ, the one that is plainly missing or extra, or else both. */
enum diff_side lines_side_to_take(const struct lines *expected, const struct lines *actual,
                                  bool is_output);

/* For two sources: moves past the next run of changed lines, which starts at these indexes. False
 * if there is none. */
bool lines_next_change(struct lines *old, struct lines *new, size_t *old_from, size_t *new_from);

#endif
