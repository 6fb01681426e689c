/* Completed assignments in the user's cache folder, as bundles. Only the few that were used last
 * are kept. A cache that cannot be used, or that was damaged, costs only time. */
#ifndef EXAMINE_SOLUTION_CACHE_H
#define EXAMINE_SOLUTION_CACHE_H

#include "assignment/assignment.h"

/* The caller releases `stored`, which starts as `{0}`, either way. */
bool solution_cache_load(const char *key, const struct exercise *exercise,
                         struct assignment *stored);
/* The warnings from `first_warning` on are kept too. */
void solution_cache_save(const char *key, const struct assignment *complete, size_t first_warning);

#endif
