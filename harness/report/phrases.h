/* The words that every format uses for the same things. The caller frees each `char *`. */
#ifndef REPORT_PHRASES_H
#define REPORT_PHRASES_H

#include "model/record.h"

/* The file that findings are lines of. */
const char *phrase_source(const struct record *record);
/* "71.5 / 100", or "no mark": a record without a score never reads as a zero. */
char *phrase_mark(const struct record *record);
/* What the status means for the student: "3 of 1012 cases fail". */
char *phrase_verdict(const struct record *record);
/* "3 of 8 cases fail", "all 8 cases pass". */
char *phrase_group(const struct record *record, const struct group_result *group);
/* The memory group lost points only because cases failed, and the program has no memory fault. */
bool phrase_is_scaled(const struct record *record, const struct group_result *group);
/* "Wrong output". */
const char *phrase_kind(enum finding_kind kind);
/* How the submission was run: the cases, Valgrind, the reading and the containment. NULL if
 * it was not. */
char *phrase_method(const struct record *record);

#define PHRASE_PENALTY "wrong text around right answers"

#endif
