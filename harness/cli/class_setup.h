/* What the commands that work on a results folder have in common. */
#ifndef CLI_CLASS_SETUP_H
#define CLI_CLASS_SETUP_H

#include "cli/command.h"
#include "grade/grade.h"

/* results_open(), for a folder that must hold a class already. */
int class_open(struct results *results, const char *dir, bool to_write, struct error *err);
/* Runs grade_class() on the operands, under these options and those that the folder remembers.
 * `note` leads the summary's notes, unless it is NULL. */
int class_grade(struct results *results, const struct arguments *args, const char *note,
                struct error *err);

#endif
