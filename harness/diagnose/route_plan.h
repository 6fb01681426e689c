/* What to watch on the way to a wrong print, going by the source and by that print's values. */
#ifndef DIAGNOSE_ROUTE_PLAN_H
#define DIAGNOSE_ROUTE_PLAN_H

#include "explain/evidence.h"
#include "source/c_tree.h"

enum { MOST_GUARDS = 12 };

/* It points into the tree. What is NULL is not known, or not worth watching. */
struct route_plan {
    const struct c_statement *print;  /* NULL if the output stops early */
    const struct c_statement *callee; /* the function on whose result that hangs */
    const struct c_statement *holder; /* the function that `value` is in */
    const struct c_token *value;      /* the variable that holds the wrong value */
    const struct c_token *array;      /* or the array that does */
    const struct c_token *formula;    /* that variable or member, where alone it is worked out */
    const struct c_token *tested;     /* the variable that chose the print */
    const struct c_statement *guards[MOST_GUARDS]; /* that bear on the answer, and may never run */
    size_t guard_count;
    bool comes_early; /* the print is right, and something before it is missing */
};

struct route_plan route_plan_of(const struct c_tree *tree, const struct example *example);
/* Of the variables in that test, the first that only one line works out, where it does so; or NULL.
 */
const struct c_token *route_formula_in(const struct c_tree *tree, const struct branch *test);
/* As far as the one wrong print wrote it. */
struct bytes route_wrong_word(const struct example *example);

#endif
