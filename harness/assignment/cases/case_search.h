/* Finding the files of cases below a folder, putting them together and naming the cases. */
#ifndef ASSIGNMENT_CASES_CASE_SEARCH_H
#define ASSIGNMENT_CASES_CASE_SEARCH_H

#include "assignment/cases/case_names.h"
#include "assignment/settings/settings.h"

#define IGNORE_MARKER ".cgrade-ignore"

struct case_search {
    const char *dir;
    const struct assignment *assignment; /* its settings are read, but for its groups and suite */
    const struct suite_plan *plan;
    const struct strlist *work; /* paths that were given as students' work, or NULL */
    bool inputs_suffice;        /* a case that expects nothing is no error; it `lacks_expected` */
    bool has_other_cases;       /* so that none need be found */
    struct strlist *warnings;
};

struct found_case {
    char *name;
    char *paths[CASE_PART_COUNT]; /* NULL for each part that it lacks */
};

struct found_cases {
    struct found_case *items; /* in order of name; no two names are equal */
    size_t count;
};

/* Two files for one part of a case are an error, as is a case that may be a student's, or a file
 * that seems part of one and is not. The caller releases `found` even on failure. */
int case_search_run(const struct case_search *search, struct found_cases *found, struct error *err);
void found_cases_release(struct found_cases *found);

/* Says why a file is not used as a case, unless enough has been said. */
void case_search_warn(const struct case_search *search, const char *path, const char *why);

/* The path of its first part. */
const char *found_case_path(const struct found_case *found);
bool found_case_gives(const struct found_case *found);
bool found_case_expects(const struct found_case *found);

#endif
