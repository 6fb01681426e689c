/* term.html, which report/term/ draws. */
#ifndef GRADE_TERM_PAGE_H
#define GRADE_TERM_PAGE_H

#include <stdio.h>

#include "grade/term/people.h"

/* `dir` is where it will be, for its links to each report. The caller checks the stream. */
void term_page_write(const struct term *term, const char *dir, FILE *out);

#endif
