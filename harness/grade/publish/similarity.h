/* Signs of copying: identical sources, and DIR/similarity, laid out for JPlag and Dolos. */
#ifndef GRADE_PUBLISH_SIMILARITY_H
#define GRADE_PUBLISH_SIMILARITY_H

#include "grade/class_run.h"

/* The caller frees it. */
char *similarity_student_folder(const char *file_name);
/* Adds the student's files to `out`, by their names in DIR, and their rows to `listing`. */
void similarity_add(const struct student *student, const struct files *files, struct buf *listing,
                    struct files *out);
/* Adds info.csv, and the skeleton unless it is empty. */
void similarity_finish(const struct buf *listing, const struct class_run *run, struct files *out);
/* Sets each student's `first_twin` and `shared_solution`. */
int similarity_find_twins(struct results *results, const struct files *solution, struct error *err);

#endif
