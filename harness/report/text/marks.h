/* The groups, the penalty and the adjustment, as a table in text. */
#ifndef REPORT_TEXT_MARKS_H
#define REPORT_TEXT_MARKS_H

#include "model/record.h"
#include "report/pen.h"

/* It starts with an empty line, unless there is nothing to show. */
void text_marks(struct pen *pen, const struct record *record);

#endif
