/* The "text" format: the whole report, or what fits one screen. */
#ifndef REPORT_TEXT_TEXT_H
#define REPORT_TEXT_TEXT_H

#include "report/style.h"

void report_text(const struct record *record, const struct report_style *style, struct buf *out);

#endif
