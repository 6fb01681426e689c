/* Print statements, and the conditions that decide whether they run. */
#ifndef SOURCE_PRINTS_H
#define SOURCE_PRINTS_H

#include "source/c_tree.h"

/* A print that runs if, and only if, one condition comes out one way. */
struct guarded_print {
    const struct c_statement *guard; /* an `if` or a loop; NULL if there is no such print */
    bool is_after_else;
    const struct c_token *character; /* the variable that it prints; NULL if it has a text */
};

/* `it`, if it is such a print and may print the start of `text`. */
struct guarded_print guarded_print_of(const struct c_tree *tree, const struct c_statement *it,
                                      struct bytes text);

#endif
