/* No mark is given with tools that have not passed a clean program and caught planted faults. */
#ifndef RUN_PROOF_H
#define RUN_PROOF_H

#include "compile/toolchain.h"

/* Told of each check as it ends; `problem` is NULL if it passed. */
typedef void proof_listener(const char *check, const char *problem);

/* Runs every check that the installed tools allow, and fails with the first problem.
 * `listener` may be NULL. */
int toolchain_prove(const struct toolchain *toolchain, proof_listener *listener, struct error *err);

/* Probes and proves a toolchain that was just found, unless the cache says that it has passed. */
int toolchain_trust(struct toolchain *toolchain, struct error *err);

#endif
