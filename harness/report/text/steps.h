/* A finding's steps as text. */
#ifndef REPORT_TEXT_STEPS_H
#define REPORT_TEXT_STEPS_H

#include "model/finding.h"
#include "report/pen.h"

/* The `most` that rank first. */
void text_steps(struct pen *pen, const struct steps *steps, size_t most);

#endif
