/* The files that a source names in its #include lines. */
#ifndef SOURCE_INCLUDES_H
#define SOURCE_INCLUDES_H

#include "model/files.h"

struct include {
    char *path;        /* as written, but with '/' for each backslash */
    size_t start, len; /* in the source, with its quotes or angle brackets */
    bool is_angled;
};

struct includes {
    struct include *items;
    size_t count;
};

/* Those of .c and .h files, in order, whether or not an #if leaves them out. */
struct includes includes_find(struct bytes source);
void includes_release(struct includes *includes);

/* Whether any of the files includes one of this name, from whichever folder. */
bool includes_any_names(const struct files *files, const char *name);
/* Whether it is in angle brackets, and this machine has a header of that name. */
bool include_may_be_systems(const struct include *include);

#endif
