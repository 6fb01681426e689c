/* `cgrade term`: students by assignments, as a sheet and a page. It runs no program, and changes no
 * results folder. */
#ifndef GRADE_TERM_TERM_H
#define GRADE_TERM_TERM_H

#include "base/error.h"
#include "base/strlist.h"

/* Writes term.csv and term.html into `out`, and a summary on stdout. */
int term_write(const struct strlist *dirs, const char *out, struct error *err);

#endif
