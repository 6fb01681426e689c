/* Writing everything in the results folder that people read, one student at a time. */
#ifndef GRADE_PUBLISH_PUBLISH_H
#define GRADE_PUBLISH_PUBLISH_H

#include "grade/class_run.h"

/* Then saves the ledger, with each student's new `mark` and `counted`, and prints the summary. */
int publish(const struct class_run *run, struct error *err);

#endif
