/* Trying many claims on one file quickly: few builds, and many runs. */
#ifndef DIAGNOSE_SIEVE_H
#define DIAGNOSE_SIEVE_H

#include "diagnose/budget.h"
#include "diagnose/yardstick.h"
#include "source/edits/claims.h"

struct sieve {
    const struct yardstick *stick;
    const struct file *file;
    const struct c_tree *tree;
    const struct claims *claims;
    enum program_kind kind; /* with the sanitizers, any fault fails a case too */
    size_t most_builds;
    bool is_thorough; /* it spares no time, and a claim that no switchboard can hold gets a build of
                         its own */
    struct budget budget;
};

/* Fills the zeroed `showings`, one for each claim. It goes in order, and stops after the build that
 * holds one which mends everything. Returns 1 if that kind of program passes the example with no
 * edit, and so can show nothing. */
int sieve_run(const struct sieve *sieve, struct showing *showings, struct error *err);

#endif
