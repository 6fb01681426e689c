/* Valgrind traces an uninitialised value only to a function. The source can narrow that down. */
#ifndef SOURCE_UNSET_VARIABLES_H
#define SOURCE_UNSET_VARIABLES_H

#include "base/strlist.h"

/* Adds, as "`found` (line 76)", the variables of the function at `function_line` that are declared
 * with no value and are not plainly set before their first use. If some are named on `use_line`,
 * it adds only those; otherwise arrays only if there is nothing else. */
void unset_variables(struct bytes source, size_t function_line, size_t use_line,
                     struct strlist *names);

#endif
