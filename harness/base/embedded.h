/* Files carried inside the program, so that it works with the checkout gone.
 * .make/embedded.mk lists the tables. Each ends with a NULL path. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include "base/buf.h"

struct embedded_file {
    const char *path;
    struct bytes contents; /* followed by a NUL */
};

/* The contents of `path`; `data` is NULL if the table lacks it. */
struct bytes embedded_find(const struct embedded_file *table, const char *path);

#endif
