/* What the class page's script is given. data.js has the types. The caller owns each result. */
#ifndef REPORT_PAGE_CLASS_DATA_H
#define REPORT_PAGE_CLASS_DATA_H

#include <jansson.h>

#include "report/page/class_page.h"

/* The whole class: a short row for each student, and the names of its groups and failed cases. */
json_t *class_data_start(const char *title);
void class_data_add(json_t *summary, const struct class_page_student *student);

/* All that one student's view shows. */
json_t *class_data_student(const struct class_page_student *student);

#endif
