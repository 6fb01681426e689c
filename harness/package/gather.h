/* Putting a package together, once it is shown to give nothing away. */
#ifndef PACKAGE_GATHER_H
#define PACKAGE_GATHER_H

#include "package/package.h"

/* Fills `files` and `notes`. Fails if students would have a hidden case or the answer. */
int package_gather(struct package *package, struct error *err);
/* The same trial for the files of `dir` that an update keeps, whether added or edited. */
int package_try_kept(const struct package *package, const char *dir, const struct files *kept,
                     struct error *err);

#endif
