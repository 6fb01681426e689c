/* The instructor's own program as the source of the expected outputs. */
#ifndef JUDGE_SOLUTION_H
#define JUDGE_SOLUTION_H

#include "assignment/assignment.h"

/* Does nothing unless the assignment has a `solution`. Otherwise it runs the generator for the
 * inputs that are awaited, and the solution for the outputs that are lacking. The solution is then
 * judged like a submission: any fault, or a disagreement with an output that was given, is the
 * assignment's error. Call it with no threads running, and again after assignment_keep_input(). */
int solution_complete(struct assignment *assignment, struct error *err);

#endif
