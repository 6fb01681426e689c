/* Which faults count, so that none is charged twice. docs/marks.md gives the rules. */
#ifndef JUDGE_CHARGES_H
#define JUDGE_CHARGES_H

#include "run/fault.h"

/* About one run of one case under a memory tool. */
struct run_facts {
    size_t case_index;
    bool case_exited; /* in the plain pass */
    bool is_bonus;    /* so that trying for it can cost nothing */
    enum leak_rule leaks;
    bool valgrind_strayed; /* under Valgrind it ended otherwise, or printed something else */
    bool valgrind_rounds;  /* it has a long double, which Valgrind computes in 64 bits */
};

/* Keeps the faults of one run that count. What follows a stray access may be due to it, so does
 * not, but for leaks and unset values; nor does a fault that is merely how a case failed to exit,
 * since the case is lost already; nor one on a path that only Valgrind took. */
void charges_weigh(struct faults *faults, const struct run_facts *run);
/* Keeps only the leaks that Valgrind found in a filled build: the sanitizers find its stray
 * accesses, and can tell which of them the filling caused. */
void charges_after_filling(struct faults *valgrind);
/* Adds what the two memory tools found, each fault once. */
void charges_merge(const struct faults *sanitizers, const struct faults *valgrind,
                   struct faults *faults);
/* Can one of them give the program a value that Valgrind takes for unset? */
bool charges_yield_garbage(const struct faults *faults);

/* Adds it, unless one of that kind is already on that line. */
void charges_add(struct faults *faults, const struct fault *fault);
/* Removes all of that kind on that line. */
void charges_remove(struct faults *faults, const struct fault *fault);

#endif
