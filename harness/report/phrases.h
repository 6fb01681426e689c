/* The words that every format uses for the same things. The caller frees each `char *`. */
#ifndef REPORT_PHRASES_H
#define REPORT_PHRASES_H

#include "model/record.h"

/* The file that the assignment asks for; for a pattern, the one that was judged. */
const char *phrase_source(const struct record *record);
/* What a report is headed with: that file, or the title where there is no one file. */
const char *phrase_heading(const struct record *record);

/* "sum.c:9". */
char *phrase_place(const struct record *record, const struct place *place);
/* "71.5 / 100", or "no mark": a record without a score never reads as a zero. */
char *phrase_mark(const struct record *record);
/* What the status means for the student: "3 of 1012 cases fail". It never says that all is well
 * while a fault stands. */
char *phrase_verdict(const struct record *record);
/* It is of an input whose right output is not known, so only faults were looked for. */
bool phrase_is_unjudged(const struct record *record);
/* The fault that spoils right answers, as "there is a memory leak"; NULL if there is none. */
const char *phrase_fault(const struct record *record);
/* "3 of 8 cases fail", or for a group without cases, what its points were lost to. */
char *phrase_group(const struct record *record, const struct group_result *group);
/* The group has no cases, and lost points only because cases failed. */
bool phrase_is_scaled(const struct record *record, const struct group_result *group);
/* Whether this finding cost this group points only by failing cases of other groups. */
bool phrase_charge_is_scaled(const struct finding *finding, const struct group_result *group);
/* "costs 10 points", "costs nothing". NULL if the record does not tell. */
char *phrase_cost(const struct record *record, const struct finding *finding);
/* "r = 0", "total has no value yet". */
char *phrase_value(const struct value *value);
/* What came of a step: "false, with i = 4, n = 3 (turn 4 of 4)", with `gap` where a line may be
 * broken. It may be empty. */
char *phrase_step(const struct step *step, const char *gap);
/* "In total(n = 3), called from sum.c:40". */
char *phrase_call(const struct record *record, const struct call *call);
/* The line of a hint that was found, and never its edit. */
char *phrase_hint(const struct record *record);
/* "Wrong output". */
const char *phrase_kind(enum finding_kind kind);
/* How the submission was run: the cases, Valgrind and the reading. NULL if it was not. */
char *phrase_method(const struct record *record);

#endif
