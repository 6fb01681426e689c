/* A package of cgrade 1.1 has no list of what was written, so this works one out. */
#ifndef PACKAGE_UNLISTED_H
#define PACKAGE_UNLISTED_H

#include "base/written.h"
#include "package/package.h"

/* Does nothing in a folder that holds no package. Fails if the package's bundle is damaged. */
int unlisted_package_adopt(struct written *folder, const struct exercise *built_in,
                           struct error *err);

#endif
