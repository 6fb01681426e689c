/* Many edits in one source file, so that one run of the compiler serves them all. Each function
 * that an edit touches gets a copy of its body for that edit, and the runner's `cgrade_edit` picks
 * one: 1 for the first edit, and 0 for the program as it was. */
#ifndef SOURCE_EDITS_SWITCHBOARD_H
#define SOURCE_EDITS_SWITCHBOARD_H

#include "source/edits/mutants.h"

struct switchboard {
    struct bytes source;
    struct c_tokens tokens;
    struct c_functions functions;
};

struct switchboard switchboard_open(struct bytes source);
void switchboard_close(struct switchboard *board);

/* How many bytes the edit adds. 0 if it lies in no body that can be copied, and so must be compiled
 * on its own. */
size_t switchboard_cost(const struct switchboard *board, const struct mutant *edit);
/* Appends the source with all the edits that are not `left_out`. None may have a cost of 0. */
void switchboard_write(const struct switchboard *board, const struct mutant *edits,
                       const bool *left_out, size_t count, struct buf *out);
/* Which edit the compiler means by a line of that source, from 1; 0 for none. */
size_t switchboard_edit_on_line(size_t line);

#endif
