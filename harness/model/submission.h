/* What one student handed in, ready to be judged. */
#ifndef MODEL_SUBMISSION_H
#define MODEL_SUBMISSION_H

#include "base/strlist.h"
#include "model/files.h"

enum submission_state {
    SUBMISSION_READY,
    SUBMISSION_MISSING,  /* there is no source: status `missing`, and no score */
    SUBMISSION_UNUSABLE, /* a PDF, a link, too large ...: status `compile-error`, and 0 */
};

/* Strings are owned, and raw: they may hold any byte but NUL. All but `id` may be NULL. */
struct submission {
    char *id, *name;
    enum submission_state state;
    char *problem;        /* unless READY: why, in words for the student */
    char *path;           /* the chosen file as the user would name it, through any archives */
    struct files files;   /* under the names that the assignment asks for */
    struct strlist notes; /* each choice and conversion that was made, as a sentence */
    bool several_candidates;
    bool late;
    char *submitted_at; /* ISO 8601, with no zone if the LMS gave none */
};

/* The bytes of its first file; empty if it has none. */
struct bytes submission_source(const struct submission *submission);
void submission_release(struct submission *submission);

#endif
