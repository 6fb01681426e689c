/* A loaded assignment as the files of a folder that assignment_load() reads back: assignment.ini,
 * and cases/NAME.in and .out for each case that the exercise does not make itself. Neither form
 * names or needs a solution or a generator, so the suite must be complete (cli/setup.h). */
#ifndef ASSIGNMENT_EXPORT_H
#define ASSIGNMENT_EXPORT_H

#include "assignment/assignment.h"

enum export_form {
    /* For anyone to see. It lacks the hidden cases, the points of wholly hidden groups, and a
     * private seed. Random cases from such a seed are left out too, unless the exercise can make
     * others from its default seed. */
    EXPORT_PUBLIC,
    /* Gives the same marks as the original, and holds all its secrets. */
    EXPORT_WHOLE,
};

struct exported_file {
    char *path; /* relative, with no ".." */
    struct buf contents;
};

struct exported_files {
    struct exported_file *items;
    size_t count;
};

/* Fails if the form would hold no case. The caller releases `files` even on failure. */
int assignment_export(const struct assignment *assignment, enum export_form form,
                      struct exported_files *files, struct error *err);
void exported_files_release(struct exported_files *files);

/* Whether the public form holds this very case, so that it may also be shown as a sample. */
bool assignment_case_is_public(const struct assignment *assignment, const struct test_case *test);

#endif
