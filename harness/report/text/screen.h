/* The report that a student reads by default: at most 24 lines, which end on the next step. */
#ifndef REPORT_TEXT_SCREEN_H
#define REPORT_TEXT_SCREEN_H

#include "report/pen.h"
#include "report/style.h"

void text_screen(struct pen *pen, const struct record *record, const struct report_style *style);

#endif
