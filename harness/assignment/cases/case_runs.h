/* Cases in the form of OSTEP's projects: NAME.run holds the command, which names the case's files
 * from the folder above its own. */
#ifndef ASSIGNMENT_CASES_CASE_RUNS_H
#define ASSIGNMENT_CASES_CASE_RUNS_H

#include "assignment/cases/case_folders.h"

/* Marks the files that the commands name, and those that go with a command, as read. They are then
 * neither cases nor strays. */
void case_runs_claim(struct listing *listing);
/* Fills in the case's input, and any file that it expects. A script only sets its `refusal`. */
int case_run_read(const char *path, struct test_case *test, struct error *err);

#endif
