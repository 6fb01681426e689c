/* A view as text: its tables side by side, with each marked cell in [brackets]. */
#ifndef REPORT_TEXT_VIEW_H
#define REPORT_TEXT_VIEW_H

#include "model/view.h"
#include "report/pen.h"

void text_view(struct pen *pen, size_t indent, const struct view *view);

#endif
