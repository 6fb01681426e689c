/* Listing the files below the cases' folder, without the folders that are somebody else's. */
#ifndef ASSIGNMENT_CASES_CASE_FOLDERS_H
#define ASSIGNMENT_CASES_CASE_FOLDERS_H

#include "assignment/cases/case_search.h"

struct listed_file {
    char *path;
    size_t below;          /* where the part below the top folder starts in `path` */
    struct case_name name; /* its `part` may be CASE_NO_PART */
    bool is_by_source;     /* its own folder has the solution, or a file that students hand in */
    /* The nearest C file below the top that the settings do not name, or NULL; and the length of
     * the folder that holds both. It may be a student's or the instructor's. */
    const char *program;
    size_t shared_len;
};

struct listing {
    struct listed_file *items; /* a folder is listed only if nothing in it could be a case */
    size_t count;
    struct strlist programs;
};

/* It leaves out dot files, other assignments, what cgrade wrote, folders with an IGNORE_MARKER, and
 * what is plainly students' work. The caller releases `listing` even on failure. */
int case_folders_list(const struct case_search *search, struct listing *listing, struct error *err);
void listing_release(struct listing *listing);

#endif
