/* Which cases are kept, which are hidden, and what each group is worth. */
#ifndef ASSIGNMENT_CASES_GROUPS_H
#define ASSIGNMENT_CASES_GROUPS_H

#include "assignment/settings/plan.h"

/* Gives each case of the suite a group, drops those that the plan skips, puts the hidden ones
 * last, and fills the assignment's groups. A pattern or a group that fits no case is an error. */
int groups_form(const struct suite_plan *plan, struct assignment *assignment, struct error *err);

/* The groups with POINTS_UNSET share what is left of 100. Returns one for which nothing is left, or
 * else NULL. */
const struct group *groups_share_points(struct assignment *assignment);

#endif
