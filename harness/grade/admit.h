/* Bringing submissions, and the gradebook's roster, into the ledger. */
#ifndef GRADE_ADMIT_H
#define GRADE_ADMIT_H

#include "grade/class_run.h"

/* Scans the run's paths, whose submissions become their students' latest. With no paths it
 * scans the remembered ones, and only what has changed there does. It makes the results folder once
 * something is found. Every student then has a submission and a file name. */
int admit(const struct class_run *run, struct error *err);

#endif
