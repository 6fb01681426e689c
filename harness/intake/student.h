/* One student's parts become their submissions: one for each time that they handed in. */
#ifndef INTAKE_STUDENT_H
#define INTAKE_STUDENT_H

#include "base/formats/timestamp.h"
#include "intake/layout.h"

struct scan {
    struct tree tree;
    const struct deadline *deadline; /* or NULL */
    struct submissions *class;
};

/* Negative if `left` was handed in before `right`, and 0 if they came together. */
int part_compare_times(const struct part *left, const struct part *right);

/* `parts` are in order of time. The caller releases `latest` even on failure. */
int student_read(struct scan *scan, const struct part *parts, size_t count,
                 struct submission *latest, struct error *err);

#endif
