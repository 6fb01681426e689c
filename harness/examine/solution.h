/* The instructor's own program as the source of what cases expect. */
#ifndef EXAMINE_SOLUTION_H
#define EXAMINE_SOLUTION_H

#include "assignment/assignment.h"

/* Does nothing unless the assignment has a `solution`. Otherwise it runs the generator for the
 * inputs that are awaited, and the solution for what is lacking. The solution is then judged like a
 * submission: any fault, or a disagreement with what was given, is the assignment's error. The
 * result is kept in the cache folder, so the same solution is not run twice on the same cases.
 * Call it with no threads running, and again after assignment_keep_input(). */
int solution_complete(struct assignment *assignment, struct error *err);

/* A hash of what solution_complete() would start from: the cases and all that bears on them, and
 * the solution. Any generator must have run. It runs nothing. The caller frees it. */
char *solution_key(const struct assignment *incomplete);
/* In place of solution_complete(): takes the suite out of `stored`, which was completed under the
 * same key. False, with nothing changed, if its cases are not the same ones. */
bool solution_adopt(struct assignment *incomplete, struct assignment *stored);

#endif
