/* A package is tried before it is gathered, while the assignment still has all its tests. */
#ifndef PACKAGE_GATHER_H
#define PACKAGE_GATHER_H

#include "package/package.h"

/* Fails if students would have a hidden case or the answer. `built_in_seed` is that of the
 * assignment which every cgrade carries. */
int package_try(const struct package_request *request, uint64_t built_in_seed,
                struct strlist *notes, struct error *err);
/* The same for the files of `dir` that an update keeps, whether added or edited. */
int package_try_kept(const struct package_request *request, const struct package *package,
                     const char *dir, const struct files *kept, struct error *err);
/* The caller releases `package` even on failure. */
int package_gather(const struct package_request *request, struct package *package,
                   struct error *err);

#endif
