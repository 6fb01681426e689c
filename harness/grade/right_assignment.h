/* Refusing to grade a class under an assignment that is not theirs. */
#ifndef GRADE_RIGHT_ASSIGNMENT_H
#define GRADE_RIGHT_ASSIGNMENT_H

#include "grade/class_run.h"

/* A folder with marks takes only the assignment that gave them, edited or moved: it must ask for
 * the same source, and share two of its place, its title, and half of the cases. */
int assignment_fits_folder(const struct class_run *run, struct error *err);
/* Without --assignment, or in new work for a used folder, someone must have sent a program that
 * does the exercise. */
int assignment_fits_class(const struct class_run *run, struct submissions *class,
                          struct error *err);

#endif
