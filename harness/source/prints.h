/* Print statements, and the conditions that decide whether they run. */
#ifndef SOURCE_PRINTS_H
#define SOURCE_PRINTS_H

#include "source/c_tree.h"

#define PRINT_CALLS "printf puts putchar fputs fputc putc fprintf"

/* A print that runs if, and only if, one condition comes out one way. */
struct guarded_print {
    const struct c_statement *guard; /* an `if` or a loop; NULL if there is no such print */
    bool is_after_else;
    const struct c_token *character; /* the variable that it prints; NULL if it has a text */
};

/* `it`, if it is such a print and may print the start of `text`. */
struct guarded_print guarded_print_of(const struct c_tree *tree, const struct c_statement *it,
                                      struct bytes text);

/* Does its loop hold only plain statements? */
bool print_is_all_that_its_loop_does(const struct c_statement *print);
/* The token that names the one variable which it prints, whole or by an element; or 0. */
size_t print_only_argument(const struct c_tokens *tokens, const struct c_statement *print);
/* The `if` that leads straight to it, or NULL. */
const struct c_statement *print_guard(const struct c_statement *print);
/* The token of the one variable which is worked out, and not just read, in the condition of its ?:
 * or else of that `if`; or 0. */
size_t print_tested_variable(const struct c_tree *tree, const struct c_statement *print);
/* Are they under two `if`s that follow one another, outside any loop? */
bool prints_lack_else(const struct c_statement *first, const struct c_statement *second);

#endif
