/* Another grader's tests, on their way to being an assignment's folder. */
#ifndef ASSIGNMENT_IMPORT_DRAFT_H
#define ASSIGNMENT_IMPORT_DRAFT_H

#include "assignment/assignment.h"

struct draft_case {
    char *title;
    struct test_case test; /* its input, and what it expects, with its own comparison */
    double points;
};

/* The tests of one program. */
struct draft {
    char *name; /* of its folder, if there are several */
    struct strlist sources, flags;
    struct draft_case *cases;
    size_t count;
    bool has_points; /* else the cases are worth the same */
    bool ignore_case, ignore_punctuation;
    double tolerance;
};

struct drafts {
    struct draft *items;
    size_t count;
    struct strlist notes; /* what was left out or changed, as sentences */
};

/* Says a thing only once. `title` is a test's, or NULL. */
void drafts_note(struct drafts *drafts, const char *title, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Takes over `one`, and adds it unless its expected output is unusable. */
void drafts_add_case(struct drafts *drafts, struct draft *draft, struct draft_case *one);
bool draft_is_numbers(struct bytes text);
/* Where a copy of the input would pass most cases, makes those that expect a number stricter. */
void drafts_bar_copies(struct drafts *drafts, struct draft *draft);
void draft_case_release(struct draft_case *one);
/* Adds the settings and the cases: at the top if there is one program, or else in a folder each. */
void drafts_write(const struct drafts *drafts, struct files *files);
void drafts_release(struct drafts *drafts);

#endif
