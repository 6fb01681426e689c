/* Which files and folders are whose. */
#ifndef INTAKE_LAYOUT_H
#define INTAKE_LAYOUT_H

#include "intake/node.h"
#include "lms/lms_name.h"

/* A file, folder or archive that is all one student's. An LMS may give a student several. */
struct part {
    struct node *node;
    struct lms_name label; /* from no LMS, only `id` and `file` are set */
    size_t order;          /* in which they were found */
    bool is_receipt;       /* Blackboard's record of an attempt */
};

struct layout {
    struct tree *tree;
    const struct strlist *roster; /* or NULL */
    struct strlist *notes;        /* gets what was skipped, and how a path was read */
    struct node *roots;
    size_t root_count;
    struct part *parts;
    size_t count;
};

/* Set the first three fields. The caller releases `layout` even on failure. */
int layout_find(struct layout *layout, const struct strlist *paths, struct error *err);
void layout_release(struct layout *layout);

#endif
