/* Listing the files below the cases' folder, without the folders that are somebody else's. */
#ifndef ASSIGNMENT_CASES_CASE_FOLDERS_H
#define ASSIGNMENT_CASES_CASE_FOLDERS_H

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
    struct strlist *warnings;   /* or NULL */
};

struct listed_file {
    char *path;
    size_t below;          /* where the part below the top folder starts in `path` */
    struct case_name name; /* its `part` may be CASE_NO_PART */
    /* Once it is known to be part of a case: that case's first file. */
    const struct listed_file *first;
    bool is_claimed; /* by a case's command */
};

struct listing {
    struct listed_file *items; /* a folder is listed only if nothing in it could be a case */
    size_t count;
    /* C files below the top: those that the settings do not name, which may be anyone's; and the
     * solution's, with those that students hand in. */
    struct strlist programs, sources;
};

/* It leaves out dot files, other assignments, what cgrade wrote, folders with an IGNORE_MARKER, and
 * what is plainly students' work. The caller releases `listing` even on failure. */
int case_folders_list(const struct case_search *search, struct listing *listing, struct error *err);
void listing_release(struct listing *listing);

/* Says why a file is not used as a case, unless enough has been said. */
void case_search_warn(const struct case_search *search, const char *path, const char *why);

#endif
