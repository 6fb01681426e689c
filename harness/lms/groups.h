/* Who is in which group. */
#ifndef LMS_GROUPS_H
#define LMS_GROUPS_H

#include "lms/roster.h"

/* Reads Canvas's export of a group set, or a sheet of `id,group` rows. Someone who is not on the
 * roster, or is in two groups, is an error. */
int groups_read(struct roster *roster, const char *path, struct error *err);
/* Takes them from a Moodle worksheet. Its header may be translated, so it is the column that has
 * most of the names in the download. */
void groups_find_in_worksheet(struct roster *roster, const struct submissions *class);

#endif
