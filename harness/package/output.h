/* Writing a package out. Scripts and programs in it become executable. */
#ifndef PACKAGE_OUTPUT_H
#define PACKAGE_OUTPUT_H

#include "package/package.h"

/* Writes nothing if one of the files is there already, unless `update`. That replaces or removes
 * what is as cgrade wrote it, and a note names the rest. It is refused where keeping a file would
 * leave the package with an old case, an old cgrade, a hidden case or the answer. */
int package_write_folder(struct package *package, const char *dir, bool update, struct error *err);

/* Whole or not at all. It replaces an earlier package that nobody has changed, and no other file.
 */
int package_write_zip(const struct package *package, const char *path, struct error *err);

#endif
