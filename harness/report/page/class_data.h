/* What the class page's script is given. page/data.js has the types. The caller owns each result.
 */
#ifndef REPORT_PAGE_CLASS_DATA_H
#define REPORT_PAGE_CLASS_DATA_H

#include <jansson.h>

#include "model/record.h"

/* The whole class: a short row for each student, and tallies of groups and failed cases. */
json_t *class_data_start(void);
void class_data_add(json_t *summary, const struct record *record);

/* All that one student's view shows. */
json_t *class_data_student(const struct record *record, struct bytes source);

#endif
