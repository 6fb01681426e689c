/* Tells a class from one student's work, by what lies at the top of a folder or an archive.
 * docs/lms.md gives the rules. */
#ifndef INTAKE_SURVEY_H
#define INTAKE_SURVEY_H

#include "base/strlist.h"
#include "intake/node.h"

struct class_member {
    struct node *node;
};

struct survey {
    struct tree *tree;
    const struct strlist *roster; /* or NULL */
    struct strlist *notes;
    /* The result: everything at the top of each class that was found. */
    struct class_member *members;
    size_t count;
};

/* Returns 1, having added its members, if the folder or archive holds or wraps a class, and 0 if
 * it is one student's. With a `problem` it stays open, for the caller to see. A path given `alone`
 * is more readily taken for a class than one of several. The caller frees `members`. */
int survey_path(struct survey *survey, struct node *root, bool alone, struct error *err);

#endif
