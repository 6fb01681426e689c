/* Tools and checkers name our temporary files, which mean nothing to a reader and are gone. */
#ifndef EXPLAIN_SCRATCH_NAMES_H
#define EXPLAIN_SCRATCH_NAMES_H

/* Rewrites an owned string, which may be NULL, so that it names none of them. */
void scratch_names_hide(char **text);

#endif
