/* The groups, and what was added to their sum or taken from it, as text. */
#ifndef REPORT_TEXT_MARKS_H
#define REPORT_TEXT_MARKS_H

#include "model/record.h"
#include "report/pen.h"

/* A table, with a reason on each row. It starts with an empty line, if there is any row. */
void text_marks(struct pen *pen, const struct record *record, bool with_detail);
/* Only the names and the points, side by side. */
void text_marks_in_brief(struct pen *pen, const struct record *record);

#endif
