/* A student's source as it goes back to them. Nothing is put between its lines, so that their
 * numbers stay true, and it compiles as it did. */
#ifndef LMS_ANNOTATED_H
#define LMS_ANNOTATED_H

#include "model/comment.h"

/* Appends the file, with each comment at the end of its line, and then the report if there is one.
 */
void annotated_source(const struct file *file, const struct comments *comments, struct bytes report,
                      struct buf *out);
bool has_comments(const struct file *file, const struct comments *comments);

#endif
