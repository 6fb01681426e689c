/* Names for each student's files that are safe and distinct on Linux, macOS and Windows. */
#ifndef GRADE_STORE_FILE_NAMES_H
#define GRADE_STORE_FILE_NAMES_H

#include "base/formats/json.h"

bool file_name_is_safe(const char *name);

/* Adds a name to the keys of the object `used`. False if it was there, in any mix of upper and
 * lower case. */
bool file_names_reserve(json_t *used, const char *name);
/* Reserves and returns, for the caller to free, `id` itself if it is safe and not in use, or else
 * what is safe of it with a short hash added. */
char *file_names_choose(json_t *used, const char *id);

#endif
