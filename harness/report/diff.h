/* Where a program's output parts from the expected one, or a repair from its source. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "base/lines.h"
#include "model/files.h"
#include "model/finding.h"

struct diff_row {
    enum diff_side side;
    size_t number; /* from 1, in the expected output, or in the actual one for DIFF_ACTUAL */
    char *text;    /* with its white space made visible, as DIFF_LEGEND says */
    /* A line and the one that stands in its place are adjacent, and both are `paired`. */
    bool paired;
    size_t focus; /* the first character, from 0, at which a pair differs */
};

#define DIFF_LEGEND "· is a space, → a tab, ↵ the end of a line"

/* A few rows, from just before the difference that counts. */
struct diff {
    struct diff_row *rows;
    size_t count;
    size_t first; /* the row of the difference that counts; those before it are context */
    bool more;    /* further lines differ */
};

/* Empty unless the finding has both outputs, and they differ. */
struct diff diff_of(const struct finding *finding);
void diff_release(struct diff *diff);

/* Printable lines such as "- sum.c:7: x = 1" and "+ sum.c:7: x = 1;". Line ends are not compared,
 * and a long list is cut. The caller frees it. */
char *repair_diff(const struct files *before, const struct files *after);

#endif
