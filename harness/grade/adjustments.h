/* The instructor's own file of changes to marks: id, points, reason. We only ever read it. */
#ifndef GRADE_ADJUSTMENTS_H
#define GRADE_ADJUSTMENTS_H

#include "grade/store/ledger.h"

/* Writes the file with just its header, unless something is there. */
int adjustments_create(const char *path, struct error *err);

/* Gives each student of the roll what the file now says; a student's rows add up. An adjustment
 * that is new or was edited is tied to the source that the instructor last saw a mark for.
 * On a bad row it fails, naming the line, and changes no student. */
int adjustments_read(const char *path, struct roll *roll, struct error *err);
/* Whether the file holds anything but a header. */
bool adjustments_exist(const char *path);

/* Adds the student's adjustment to their record, and flags it if the source has changed since. */
void adjustment_apply(const struct student *student, struct record *record);

#endif
