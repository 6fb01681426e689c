/* What each row of hand-marks/ says: points, an item, a comment, or what an item is worth. */
#ifndef GRADE_STAFF_HAND_ROWS_H
#define GRADE_STAFF_HAND_ROWS_H

#include "assignment/assignment.h"
#include "grade/remarks.h"
#include "grade/store/ledger.h"

/* The rows of one file that make one mark. Its strings are owned. */
struct hand_rows {
    struct student *student;
    struct hand_mark mark;
    char *path, *place; /* of the file, and of the row with the points, or else the first */
};

/* Sets the ledger's rubric, and makes an array in the order of the files. The caller releases each
 * of those and frees it, even on failure. */
int hand_rows_read(const char *folder, const struct assignment *assignment,
                   const struct assignment *earlier, struct ledger *ledger, struct remarks *remarks,
                   struct hand_rows **found, size_t *count, struct error *err);
/* Always fails, since the two give different points. */
int hand_rows_refuse(const struct hand_rows *rows, tenths points, struct error *err);

#endif
