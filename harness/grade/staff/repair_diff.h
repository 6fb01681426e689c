/* What a repair changed, for the student to read. */
#ifndef GRADE_STAFF_REPAIR_DIFF_H
#define GRADE_STAFF_REPAIR_DIFF_H

#include "model/files.h"

/* Printable lines such as "- sum.c:7: x = 1" and "+ sum.c:7: x = 1;". Line ends are not compared,
 * and a long list is cut. The caller frees it. */
char *repair_diff(const struct files *before, const struct files *after);

#endif
