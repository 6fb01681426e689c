/* What differs between two versions of a source. Comments and spacing do not count. */
#ifndef SOURCE_EDITS_CHANGES_H
#define SOURCE_EDITS_CHANGES_H

#include "base/buf.h"

struct change {
    /* The least part of the old one to replace, and what takes its place in the new. */
    size_t offset, length;
    struct bytes replacement;

    size_t *lines, line_count; /* of the old one, at least one; what is only added counts as the
                                  line above it */
    char *before, *after;      /* the changed lines, printable */
    size_t added_lines, added_bytes;
};

/* If no code differs, it is taken to be at `line`. */
struct change change_between(struct bytes old, struct bytes new, size_t line);
void change_release(struct change *change);

#endif
