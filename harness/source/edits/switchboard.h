/* Many claims in one source file, so that one run of the compiler serves them all. The smallest
 * statement or expression that holds an edit gets a copy for that claim, and the runner's
 * `cgrade_edit` picks one: 1 for the first claim, and 0 for the program as it was. */
#ifndef SOURCE_EDITS_SWITCHBOARD_H
#define SOURCE_EDITS_SWITCHBOARD_H

#include "source/edits/claims.h"

/* How many bytes the claim adds. 0 if an edit lies in nothing that can be copied, so that it must
 * be compiled on its own. */
size_t switchboard_cost(const struct c_tree *tree, const struct edit_claim *claim);
/* Appends the source with all the claims that are not NULL. None may have a cost of 0. */
void switchboard_write(const struct c_tree *tree, const struct edit_claim *const *claims,
                       size_t count, struct buf *out);
/* Which claim the compiler means by a line of that source, from 1; 0 for none. */
size_t switchboard_claim_on_line(size_t line);

#endif
