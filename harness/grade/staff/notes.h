/* The rows of notes/: a note for everyone who fails as the student `like` does.
 *
 * A new row means the way in which that student failed when the staff last looked, or the one in
 * the class page's column `set`. The ledger keeps that, so a note outlasts their mending it. */
#ifndef GRADE_STAFF_NOTES_H
#define GRADE_STAFF_NOTES_H

#include "grade/remarks.h"
#include "grade/store/results.h"

/* Replaces the ledger's notes. Call it before any student is judged again. */
int notes_read(struct results *results, struct remarks *remarks, struct error *err);
/* Once all are judged: brings each note's `failure` up to date with the cases. */
int notes_settle(struct results *results, struct remarks *remarks, struct error *err);

#endif
