/* How late a submission is, what that costs, and which of a student's submissions could count. */
#ifndef GRADE_LATE_H
#define GRADE_LATE_H

#include "assignment/assignment.h"
#include "grade/store/ledger.h"

struct lateness {
    bool late;
    bool time_unknown; /* so it is not known by how much it is late, or whether it is */
    unsigned days;     /* each day begun after the deadline, by the local clock */
    /* The time has no zone and was taken as local, but that of the deadline would give other days.
     */
    bool zone_unknown;
};

/* A time decides, if there is one and a deadline to hold it against; else the LMS's word does.
 * `extension` is the student's own deadline. Either deadline may be NULL. */
struct lateness lateness_of(const struct submission *submission, const char *class_deadline,
                            const char *extension);

/* Rounded down, and at most `max_score`. */
tenths late_penalty(const struct late_rule *rule, unsigned days, tenths max_score);
/* "2 days late, at 10% a day: ...". The caller frees it. */
char *late_reason(const struct late_rule *rule, unsigned days, const char *submitted_at,
                  const char *deadline);

/* Appends the words, then the time with a space for the T of ISO 8601. */
void late_add_time(struct buf *out, const char *words, const char *time);

/* The indexes of the student's submissions that could count, the earliest first: the latest alone,
 * or where lateness costs marks, the latest that was on time and each late one. Each brings the
 * versions that came with it, the likeliest first. `indexes` has room for all; returns the count.
 * For a `part` of a sheet, what was handed in without that part replaces nothing. */
size_t late_contenders(const struct student *student, const struct late_rule *rule,
                       const char *part, size_t *indexes);

#endif
