/* Which row of the roster each submission belongs to. A doubtful one gets no row, and is named:
 * a mark that is not uploaded can be mended, and one that goes to another student may not be seen.
 */
#ifndef LMS_MATCH_H
#define LMS_MATCH_H

#include "lms/roster.h"

/* Does what gradebook_enrol() says, and returns how many submissions have a row. With
 * `share_in_groups`, a student with no work of their own gets that of their group. */
size_t match_submissions(struct roster *roster, struct submissions *class, bool share_in_groups);

/* Canvas has hidden whose it is. */
bool submission_is_anonymous(const struct submission *submission);

#endif
