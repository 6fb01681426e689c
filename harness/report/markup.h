#ifndef REPORT_MARKUP_H
#define REPORT_MARKUP_H

#include "base/buf.h"

/* Appends printable text so that XML and HTML read it as text, in an element or in quotes. */
void markup_add_text(struct buf *out, const char *text);

#endif
