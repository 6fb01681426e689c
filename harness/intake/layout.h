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
    bool is_source;        /* a file that is the source whatever its name: alee.c */
    bool is_nearby;        /* only lies beside what `check` was given */
    size_t owner_len;      /* if the id is that of a folder in its path: where that one ends */
};

struct layout {
    struct tree *tree;
    const struct strlist *roster; /* or NULL */
    struct submissions *class;    /* gets the notes and the doubts */
    const size_t *student_depth;  /* or NULL, to go by the rule */
    struct node *roots;
    size_t root_count;
    struct part *parts;
    size_t count;
};

/* Set the first four fields. The caller releases `layout` even on failure. */
int layout_find(struct layout *layout, const struct strlist *paths, struct error *err);
void layout_release(struct layout *layout);

/* For something that no LMS has named. */
struct lms_name layout_plain_label(const struct node *node);

#endif
