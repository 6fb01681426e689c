/* Building a student's file with edits in it, and running cases on the result. */
#ifndef DIAGNOSE_EDITED_H
#define DIAGNOSE_EDITED_H

#include "judge/trial.h"
#include "source/edits/mutants.h"

/* A copy of the trial's files, with one edit made. */
struct files files_with_edit(const struct trial *trial, const struct file *file,
                             const struct mutant *edit);

/* It points into itself, so it is not to be copied. */
struct edited {
    const struct trial *trial;
    struct files files;
    struct build build;
    struct program program;
    struct launch_spec spec;
    struct session *session; /* NULL if the program did not build */
    struct outcome outcome;
    struct faults faults;
};

struct failed_readings {
    bool own, other;
};

/* With `contents` in place of `file`. The caller closes `edited` even on failure. */
int edited_open(struct edited *edited, const struct trial *trial, const struct file *file,
                struct bytes contents, enum program_kind kind, struct error *err);
/* Returns 1 if it gets that match or better on a case of the suite, with no fault, under a reading
 * that has not `failed` yet. It gets little more time than the original took. */
int edited_passes(struct edited *edited, size_t index, enum match least,
                  struct failed_readings *failed, struct error *err);
void edited_close(struct edited *edited);

#endif
