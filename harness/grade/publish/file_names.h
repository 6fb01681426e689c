/* Names for each student's files that are safe and distinct on Linux, macOS and Windows. */
#ifndef GRADE_PUBLISH_FILE_NAMES_H
#define GRADE_PUBLISH_FILE_NAMES_H

#include <stdbool.h>

/* The names in use. `{0}` is empty. */
struct file_names {
    void *tree;
};

bool file_name_is_safe(const char *name);

/* Marks a name as used. False if it already was, in any mix of upper and lower case. */
bool file_names_reserve(struct file_names *names, const char *name);
/* Reserves and returns, for the caller to free, `id` itself if it is safe and not in use, or else
 * what is safe of it with a short hash added. */
char *file_names_choose(struct file_names *names, const char *id);
void file_names_release(struct file_names *names);

#endif
