/* Bringing submissions, and the gradebook's roster, into the ledger. */
#ifndef GRADE_ADMIT_H
#define GRADE_ADMIT_H

#include "grade/request.h"

struct admission {
    const struct class_request *request;
    struct results *results;
    struct gradebook *book; /* or NULL */
    struct remarks *remarks;
};

/* Scans the request's paths, whose submissions become their students' latest. With no paths it
 * scans the remembered ones, and only what has changed there does. It makes the results folder once
 * something is found. Every student then has a submission and a file name. */
int admit(const struct admission *admission, struct error *err);

#endif
