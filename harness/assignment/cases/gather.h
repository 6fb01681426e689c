/* Bringing an assignment's cases together: from its exercise, generator, files and Check tests. */
#ifndef ASSIGNMENT_CASES_GATHER_H
#define ASSIGNMENT_CASES_GATHER_H

#include "assignment/settings/plan.h"

/* Fills the suite. Cases from files have no group yet, and a test has its TCase's name for one. */
int gather_cases(const struct suite_plan *plan, const struct assignment_overrides *overrides,
                 struct assignment *assignment, struct error *err);
/* Adds only those that the exercise makes, and an empty one for each that the generator will. */
void gather_made_cases(const struct assignment *assignment, struct suite *made);

#endif
