/* A copy of the student's files that tells run/tracer/steps.c of each step, and of each value that
 * the step reads or sets. Every line keeps its number. Macros are not expanded, so the copy may
 * tell less than all, or not compile. */
#ifndef INSPECT_HOOKS_H
#define INSPECT_HOOKS_H

#include "model/files.h"
#include "model/finding.h"

enum site_role {
    SITE_STEP,
    SITE_READ,
    SITE_RESULT, /* of a call */
    SITE_SET,
    SITE_UPDATE, /* it is set from its own value, by ++ or the like of += */
};

/* A place in the code that has a hook. Sites are numbered in the order of the source. */
struct site {
    enum site_role role;
    enum step_kind kind; /* of a step */
    size_t step;         /* the site of the step that it is in */
    const char *file;
    size_t line;
    char *code;           /* printable */
    bool is_loop_step;    /* the third part of a `for` */
    bool is_passed_on;    /* a result that is only assigned, returned or tested */
    bool is_index;        /* it is in square brackets */
    bool keeps_character; /* see c_keeps_character() */
};

struct hooks {
    struct files files;
    struct site *sites;
    size_t site_count;
};

/* `files` must outlive the result. With `only_counts` the copy needs no tracer, and just adds to
 * the runner's `cgrade_progress` as the tracer would. */
struct hooks hooks_add(const struct files *files, bool only_counts);
void hooks_release(struct hooks *hooks);

#endif
