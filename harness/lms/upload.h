/* The file of marks that an LMS imports: DIR/marks-canvas.csv and so on. An import takes every cell
 * as a change, so it has no student without a new mark, and no other assignment or comment. */
#ifndef LMS_UPLOAD_H
#define LMS_UPLOAD_H

#include "lms/roster.h"

const char *upload_file_name(enum lms lms);
/* It holds the students who have a `mark`, and the steps that upload it are added to `notes`.
 * With no marks, `out` gets no file. */
void upload_make(const struct roster *roster, const char *dir, struct files *out,
                 struct strlist *notes);

#endif
