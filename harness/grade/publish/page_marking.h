/* What the class page needs for marking. report/page/marking/types.js describes it. The caller
 * owns each result. */
#ifndef GRADE_PUBLISH_PAGE_MARKING_H
#define GRADE_PUBLISH_PAGE_MARKING_H

#include "grade/class_run.h"
#include "grade/graded.h"

json_t *page_marking_of_class(const struct class_run *run);
json_t *page_marking_of_student(const struct graded *graded);

#endif
