/* Writing a package out. Scripts and programs in it become executable. */
#ifndef PACKAGE_OUTPUT_H
#define PACKAGE_OUTPUT_H

#include "package/package.h"

/* Writes nothing if one of the files is there already, unless `update`. That replaces an earlier
 * package but for its `editable` files, and leaves the rest of the folder alone. */
int package_write_folder(const struct package *package, const char *dir, bool update,
                         struct error *err);

/* Whole or not at all. It replaces an earlier zip, but no other file. */
int package_write_zip(const struct package *package, const char *path, struct error *err);

#endif
