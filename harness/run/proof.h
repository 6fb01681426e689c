/* No mark is given with tools that have not passed a clean program and caught planted faults. */
#ifndef RUN_PROOF_H
#define RUN_PROOF_H

#include "compile/build.h"

/* Told of each check as it ends; `problem` is NULL if it passed. */
typedef void proof_listener(const char *check, const char *problem);

/* Runs every check that the installed tools allow, and fails with the first problem.
 * `listener` may be NULL. */
int toolchain_prove(const struct toolchain *toolchain, proof_listener *listener, struct error *err);

/* Swaps a probed toolchain for toolchain_find_better()'s, which is then only found. */
int toolchain_prefer_better(struct toolchain *toolchain, bool *changed, struct error *err);

/* Probes and proves a toolchain that was just found, unless the cache says that it has passed. It
 * may swap it for a better one. */
int toolchain_trust(struct toolchain *toolchain, struct error *err);

/* Fails as bad input if the assignment's flags or C files could work for no student. The build need
 * not be open; it has an assignment, and its toolchain is trusted. */
int assignment_prove(const struct build *like, struct error *err);
/* A hash of all that that hangs on, for the caller to free; NULL if there is nothing to prove. */
char *assignment_build_hash(const struct build *like);

#endif
