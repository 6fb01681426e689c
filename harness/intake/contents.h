/* What lies at the top of a folder or an archive, as far as it shows whose that is. */
#ifndef INTAKE_CONTENTS_H
#define INTAKE_CONTENTS_H

#include "intake/node.h"

struct contents {
    size_t lms_students; /* counted up to 2 */
    bool lms_doubtful;   /* of the first */
    bool has_source;     /* a file that is asked for, here, in src/ or by an include/ */
    /* The other children that are a program or may hold one, apart from those that an LMS named. */
    struct node **holders;
    size_t count;
    size_t programs;      /* holders that are files */
    size_t named_folders; /* holders that have a file that is asked for */
};

/* `node` is open; its children are closed. The caller frees `holders`. */
struct contents contents_of(struct tree *tree, const struct strlist *roster, struct node *node);
/* It is laid out as one program's folder, with at most one more of a kind beside the source. */
bool contents_are_one_project(const struct contents *contents, const struct node *node);
/* A student's own folder may hold a name that an LMS gave, or one that only looks so; more is asked
 * of one that lies `among_others`. */
bool contents_are_download(const struct contents *contents, bool among_others);

#endif
