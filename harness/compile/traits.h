/* What a student's object file shows about how it can safely be run. */
#ifndef COMPILE_TRAITS_H
#define COMPILE_TRAITS_H

#include "base/strlist.h"

struct traits {
    bool can_fork;  /* none of its code can run before the runner's */
    bool can_batch; /* all the state that it can touch is state that a batch puts back */
    bool allocates;
    size_t static_bytes;
    struct strlist functions; /* that it defines, static or not */
    struct strlist imports;   /* the names that it needs from elsewhere */
    char *code_hash;          /* of all that it loads into memory */
};

/* An object that cannot be read gets the most cautious answers. */
void traits_read(struct bytes object, struct traits *traits);
void traits_release(struct traits *traits);

#endif
