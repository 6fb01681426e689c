/* report.html: one page for a whole class, which needs no network. */
#ifndef REPORT_PAGE_CLASS_PAGE_H
#define REPORT_PAGE_CLASS_PAGE_H

#include <stdio.h>

#include "report/page/class_data.h"

struct class_page;

/* Students are written to `out` as they are added, so a large class is never in memory.
 * The caller checks the stream for errors. It takes over `marking`: see marking/types.js. */
struct class_page *class_page_start(FILE *out, const char *title, json_t *marking);
void class_page_add_student(struct class_page *page, const struct class_page_student *student);
/* Writes the end of the page and frees `page`. */
void class_page_finish(struct class_page *page);

#endif
