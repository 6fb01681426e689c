/* Building a student's file with edits in it, and running cases on the result. */
#ifndef DIAGNOSE_EDITED_H
#define DIAGNOSE_EDITED_H

#include "judge/trial.h"

/* A copy of the trial's files, with `contents` in place of `file`. */
struct files files_with(const struct trial *trial, const struct file *file, struct bytes contents);

/* It points into itself, so it is not to be copied. */
struct edited {
    struct files files;
    struct build build;
    struct program program;
    struct launch_spec spec;
    struct session *session; /* NULL if the program did not build */
};

/* The caller closes `edited` even on failure. */
int edited_open(struct edited *edited, const struct trial *trial, const struct file *file,
                struct bytes contents, enum program_kind kind, struct error *err);
void edited_close(struct edited *edited);

#endif
