/* What a Blackboard name leaves open: where the title ends, and what the student is called. */
#ifndef INTAKE_BLACKBOARD_H
#define INTAKE_BLACKBOARD_H

#include "intake/layout.h"

/* Settles the Blackboard parts' ids, names and file names, from the receipts, or else from the
 * roster, or else from what all the names have in common. It reorders the parts. */
void blackboard_settle(struct layout *layout);
/* Of one student's parts. */
bool blackboard_titles_differ(const struct part *parts, size_t count);

#endif
