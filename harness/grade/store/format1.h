/* Reading a results folder of format 1, which cgrade 1.0 wrote.
 *
 * It kept whole records where we keep judgements. Those are used as they stand until the student is
 * judged again, so opening such a folder moves no mark. */
#ifndef GRADE_STORE_FORMAT1_H
#define GRADE_STORE_FORMAT1_H

#include "assignment/assignment.h"
#include "grade/store/ledger.h"

/* Each completes what was read from the members that both formats have. */
void format1_read_student(const char *dir, const json_t *json, struct student *student);
void format1_read_settings(const char *dir, const json_t *json, struct ledger *ledger);

/* The record has no student, and nothing of a hidden case. The caller releases it even on failure.
 */
int format1_read_record(const char *dir, const struct judged *judged, struct record *record,
                        struct error *err);

bool format1_is_assignment(struct bytes text);
/* `built_in` may be NULL if only the settings are wanted. The caller releases `assignment` even on
 * failure. */
int format1_read_assignment(struct bytes text, const struct exercise *built_in,
                            struct assignment *assignment, struct error *err);

#endif
