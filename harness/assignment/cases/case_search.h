/* Finding the files of cases below a folder, putting them together and naming the cases. */
#ifndef ASSIGNMENT_CASES_CASE_SEARCH_H
#define ASSIGNMENT_CASES_CASE_SEARCH_H

#include "assignment/cases/case_folders.h"

struct found_case {
    char *name;                                 /* its stem, until the search ends */
    struct listed_file *parts[CASE_PART_COUNT]; /* NULL for each that it lacks */
    char *key;                                  /* while parts are being joined */
    bool is_doubtful; /* no file of it has a name that only a case would have */
};

struct found_cases {
    struct found_case *items; /* in order of name; no two names are equal */
    size_t count;
    struct listing listing;
};

/* Two files for one part of a case are an error, as is a case that may be a student's, or a file
 * that seems part of one and is not. The caller releases `found` even on failure. */
int case_search_run(const struct case_search *search, struct found_cases *found, struct error *err);
void found_cases_release(struct found_cases *found);

/* The path of its first part. */
const char *found_case_path(const struct found_case *found);
bool found_case_gives(const struct found_case *found);
bool found_case_expects(const struct found_case *found);

#endif
