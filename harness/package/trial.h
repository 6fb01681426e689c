/* A package is tried before it is gathered, while the assignment still has all its tests. */
#ifndef PACKAGE_TRIAL_H
#define PACKAGE_TRIAL_H

#include "package/package.h"

/* Fails if students would have a hidden case or the answer. `built_in_seed` is that of the
 * assignment which every cgrade carries. */
int package_try(const struct package_request *request, uint64_t built_in_seed,
                bool starter_may_pass, struct strlist *notes, struct error *err);

#endif
