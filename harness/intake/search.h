/* Goes through all that one student handed in at one time, and lists it. */
#ifndef INTAKE_SEARCH_H
#define INTAKE_SEARCH_H

#include "intake/choose/source_file.h"
#include "intake/layout.h"

struct found {
    const struct part *part;
    struct node *node;
    char *shown; /* its path within the student's work */
    enum file_role role;
    size_t depth, archive_depth;
};

struct search {
    struct found *items; /* every file, folder and archive, the shallowest first */
    size_t count, archives;
};

/* A folder or an archive that cannot be entered is listed, and its node has a `problem`.
 * The caller releases `search` even on failure, then closes the parts. */
int search_parts(struct tree *tree, const struct part *parts, size_t count, struct search *search,
                 struct error *err);
void search_release(struct search *search);

/* The start of `shown`, up to and including its last '/'. */
struct bytes found_folder(const struct found *found);
/* The order in which files are tried, which settles only a tie of marks. Never 0 for two files. */
int found_compare(const struct found *left, const struct found *right);
/* It fails only when the grader does. The caller releases `file` even then. */
int found_read(const struct tree *tree, const struct found *found, struct source_file *file,
               struct error *err);

#endif
