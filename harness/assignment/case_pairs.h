/* Finding the files of cases below a folder, pairing them and naming the pairs. */
#ifndef ASSIGNMENT_CASE_PAIRS_H
#define ASSIGNMENT_CASE_PAIRS_H

#include "base/error.h"
#include "base/strlist.h"

#define IGNORE_MARKER ".cgrade-ignore"

struct case_pair {
    char *name;
    char *input, *output; /* paths; `output` may be NULL */
};

struct case_pairs {
    struct case_pair *items; /* in order of name; no two names are equal */
    size_t count;
};

/* An expected output with no input is an error. The caller releases `pairs` even on failure. */
int case_pairs_find(const char *dir, bool full_names, struct case_pairs *pairs, struct error *err);
void case_pairs_release(struct case_pairs *pairs);

/* True of a subfolder that holds another assignment, or a file named IGNORE_MARKER. */
bool case_folder_is_passed_over(const char *dir);

#endif
