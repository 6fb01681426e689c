/* The grades that cgrade has put in its uploads, by column and student. A grade in an export that
 * is not among them was given by someone else. */
#ifndef LMS_OFFERED_H
#define LMS_OFFERED_H

#include "base/formats/json.h"
#include "lms/roster.h"

/* { COLUMN: { ID: [ the oldest grade, ... ] } } */
struct offered {
    json_t *all, *column; /* the caller stores `all`, and owns a reference to each */
};

/* Reads a stored `all`. What cannot be read counts as never offered. */
json_t *offered_parse(const struct buf *text);
/* If `saved` is NULL, the file of marks that an earlier release left in `dir` serves. */
struct offered offered_load(json_t *saved, const char *dir, const struct roster *roster);
bool offered_in_column(const json_t *saved, enum lms lms, const char *header);
/* Whether the folder has offered grades, but only in other columns. */
bool offered_elsewhere(const struct offered *offered);
/* Grades are in hundredths, and the LMS shows them to the nearest `step`. If the grade that it
 * shows is ours, those offered before it are forgotten: only a person could bring one back. */
bool offered_recognise(struct offered *offered, const char *id, double shown, double step);
void offered_add(struct offered *offered, const char *id, long long grade);

#endif
