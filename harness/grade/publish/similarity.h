/* Signs of copying: identical sources, and DIR/similarity, laid out for JPlag and Dolos. */
#ifndef GRADE_PUBLISH_SIMILARITY_H
#define GRADE_PUBLISH_SIMILARITY_H

#include "grade/class_run.h"

#define SIMILARITY_FOLDER "similarity/"
#define SIMILARITY_LIST SIMILARITY_FOLDER "info.csv"
#define SIMILARITY_HEADER "filename,full_name\n"

/* Names in DIR, for the caller to free. The first is NULL if students were given no skeleton. */
char *similarity_skeleton(const struct class_run *run);
char *similarity_student_folder(const char *file_name);
/* Adds the student's files to `out`, by their names in DIR, and their rows to `listing`. */
void similarity_add(const struct student *student, const struct files *files, struct buf *listing,
                    struct files *out);
/* Sets each student's `first_twin` and `shared_solution`. */
int similarity_find_twins(const struct class_run *run, struct error *err);

#endif
