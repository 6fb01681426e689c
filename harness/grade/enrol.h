/* Bringing this run's submissions and the gradebook's roster on to the roll. */
#ifndef GRADE_ENROL_H
#define GRADE_ENROL_H

#include "grade/class_run.h"
#include "grade/store/ledger.h"

struct enrolment {
    const struct class_request *request;
    struct gradebook *book; /* or NULL */
    struct roll *roll;
    struct strlist *notes;         /* gets sentences for the instructor */
    struct strlist *dropped_files; /* gets the file names of the students taken off the roll */
};

/* Stores the sources, and leaves each student either `absent` or with an `offered` attempt that
 * still lacks its settings. Every student then has a file name. */
int enrol(const struct enrolment *enrolment, struct submissions *intake, struct error *err);

#endif
