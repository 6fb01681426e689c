/* Loading an assignment, and cutting it down to the one case that a command asks for. */
#ifndef ASSIGNMENT_LOAD_H
#define ASSIGNMENT_LOAD_H

#include "assignment/settings/plan.h"

/* Reads DIR/assignment.ini or a bundle, or the settings of `built_in` with no DIR, and gathers the
 * cases. With a `solution`, cases still lack their expected outputs and the generator's inputs:
 * examine/solution.h completes them. The caller releases `assignment` even on failure. */
int assignment_load(const struct assignment_overrides *overrides, const struct exercise *built_in,
                    struct assignment *assignment, struct error *err);

/* Cut the suite down to one visible case, in one group that holds all the groups' points. */
int assignment_keep_case(struct assignment *assignment, const char *name, struct error *err);
/* Takes over `input`, as a case named "input". Its expected output comes from the exercise, from
 * `solution` (call solution_complete() afterwards) or from a visible case with that input. */
int assignment_keep_input(struct assignment *assignment, struct input *input, struct error *err);

#endif
