/* Small edits that might mend a student's program. Most do not, and some do not compile. `source`
 * must outlive the result. */
#ifndef SOURCE_EDITS_MENDS_H
#define SOURCE_EDITS_MENDS_H

#include "source/edits/mutants.h"

/* For a program that compiles. The likelier kinds come first. */
struct mutants mends_of_behaviour(struct bytes source);

/* If that edit of those makes a variable start as 0, its name, for the caller to free; else NULL.
 */
char *mends_zeroed_variable(const struct c_tokens *tokens, const struct mutant *edit);

/* For one that the compiler first objects to on `line`; 0 if it names none. */
struct mutants mends_of_syntax(struct bytes source, size_t line);

#endif
