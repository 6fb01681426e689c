/* The best account of why an output is wrong, for any exercise. */
#ifndef EXPLAIN_CAUSES_CAUSE_H
#define EXPLAIN_CAUSES_CAUSE_H

#include "explain/evidence.h"
#include "explain/slips/slip.h"

/* `{0}` is no account. It may quote the example. */
struct cause {
    const char *id; /* NULL if the clause is only part of what is wrong */
    char *clause;   /* to follow "your output is wrong on 3 of 5 cases: " */
    char *other;    /* a sentence on another case, to follow it, without its full stop; or NULL */
    char *hint;
    struct place place; /* if it is not just the line that printed the difference */
    bool is_whole;      /* the answer itself is right, so how it was reached does not matter */
    size_t proved;      /* how many cases have no other fault in their output */
};

/* `example` is one of the `count` cases that exited with `match`. */
struct cause cause_find(const struct evidence *evidence, const struct example *example,
                        enum match match, size_t count);
void cause_release(struct cause *cause);
/* As the plain pass saw it, with no stderr. */
struct slip_case cause_case_at(const struct evidence *evidence, size_t index);

#endif
