/* Goes through all that one student handed in, and lists what could be the source. */
#ifndef INTAKE_SEARCH_H
#define INTAKE_SEARCH_H

#include "intake/file_name.h"
#include "intake/layout.h"
#include "intake/repository.h"

struct find {
    const struct part *part;
    struct node *node;
    char *shown; /* its path within the student's work */
    enum file_role role;
    size_t depth, archive_depth;
};

struct search {
    struct find *finds; /* every file, folder and archive, the shallowest first */
    size_t count, archives;
    bool rewound;             /* a clone was read as of the deadline */
    bool packed_clone;        /* one could not be, since it came in an archive */
    struct snapshot snapshot; /* for the first that was */
};

/* A folder or an archive that cannot be entered is listed, and its node has a `problem`.
 * `deadline` may be NULL. The caller releases `search` even on failure, then closes the parts. */
int search_parts(struct tree *tree, const struct part *parts, size_t count,
                 const struct deadline *deadline, struct search *search, struct error *err);
void search_release(struct search *search);

#endif
