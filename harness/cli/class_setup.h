/* What the commands that update a results folder have in common. */
#ifndef CLI_CLASS_SETUP_H
#define CLI_CLASS_SETUP_H

#include "cli/command.h"
#include "grade/class_run.h"

/* results_open(), to write. */
int class_open(struct results *results, const char *dir, struct error *err);
/* Runs class_run() on the operands, under these options and those that the folder remembers. */
int class_grade(struct results *results, const struct arguments *args, struct remarks *remarks,
                struct error *err);

#endif
