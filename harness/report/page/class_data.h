/* What the class page's script is given. data.js has the types. The caller owns each result. */
#ifndef REPORT_PAGE_CLASS_DATA_H
#define REPORT_PAGE_CLASS_DATA_H

#include "model/record.h"

/* All but `record` may be NULL. The record's groups `by_hand` can be marked on the page. */
struct class_page_student {
    const struct record *record;
    const struct files *files; /* as they were judged, so after any repair */
    const char *section;
    const struct strlist *logins;
    const char *identical_to; /* the id of the first of a set of identical submissions */
    json_t *marking;          /* further members for its row, which are taken over */
};

/* The whole class: a short row for each student, and the names of its groups and failed cases. */
json_t *class_data_start(const char *title, json_t *marking);
void class_data_add(json_t *summary, const struct class_page_student *student);

/* All that one student's view shows. */
json_t *class_data_student(const struct class_page_student *student);

#endif
