/* What object files show about how their code can safely be run. */
#ifndef COMPILE_TRAITS_H
#define COMPILE_TRAITS_H

#include "base/strlist.h"

/* `{0}` is of no object yet. */
struct traits {
    bool can_fork;             /* none of its code can run before the runner's */
    bool can_batch;            /* all the state that it can touch is state that a batch puts back */
    bool allocates;            /* a block or a stream, as far as its imports show */
    bool allocates_indirectly; /* by another call than malloc, calloc or realloc */
    bool can_signal;           /* it may send itself a signal */
    bool runs_stack;           /* it needs an executable stack, for gcc's nested functions */
    size_t static_bytes;
    struct strlist functions; /* that it defines, static or not */
    struct strlist exports;   /* those of them that are not static */
    struct strlist variables; /* that it defines outside any function, and can change */
    struct strlist imports;   /* the names that it needs from elsewhere */
    char *code_hash;          /* of all that it loads into memory */
};

/* Adds one more object. One that cannot be read gets the most cautious answers. */
void traits_add(struct bytes object, struct traits *traits);
void traits_release(struct traits *traits);

#endif
