/* aliases.csv: whose work is under a Git handle or a folder's name. It has rows of id and alias,
 * or is GitHub Classroom's roster.
 *
 * An alias is the whole of a submission's id, or ends it after a '-', as in "lab4-octocat". */
#ifndef GRADE_STAFF_ALIASES_H
#define GRADE_STAFF_ALIASES_H

#include "grade/store/ledger.h"

/* Sets each student's `known_as`. One alias for two people is an error, unless it is a team's. */
int aliases_read(const char *dir, struct ledger *ledger, struct error *err);

#endif
