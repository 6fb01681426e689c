/* Goes through all that one student handed in at one time, and lists it. */
#ifndef INTAKE_SEARCH_H
#define INTAKE_SEARCH_H

#include "intake/choose/source_file.h"
#include "intake/layout.h"

struct found {
    const struct part *part;
    struct node *node;
    char *shown;      /* its path within the student's work */
    const char *name; /* the end of that */
    enum file_role role;
    bool is_main; /* by its name */
    size_t depth, archive_depth;
};

struct search {
    /* Every file, folder and archive, the likeliest source first. They are tried in this order,
     * which settles only a tie of marks. */
    struct found *items;
    size_t count, archives;
};

/* A folder or an archive that cannot be entered is listed, and its node has a `problem`.
 * The caller releases `search` even on failure, then closes the parts. */
int search_parts(struct tree *tree, const struct part *parts, size_t count, struct search *search,
                 struct error *err);
void search_release(struct search *search);

/* They lie in one folder. */
bool found_is_beside(const struct found *one, const struct found *other);
/* It fails only when the grader does. The caller releases `file` even then. */
int found_read(const struct tree *tree, const struct found *found, struct source_file *file,
               struct error *err);

#endif
