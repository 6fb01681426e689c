/* One record, in the form that a person or a host wants. Nothing is graded here. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/text/text.h"

struct report_format {
    const char *name; /* as in --format */
    report_writer *write;
    /* The host takes any other exit status for a broken grader, so lost marks exit 0. */
    bool lost_marks_exit_zero;
};

/* NULL, with the known names in `err`, if there is no such format. */
const struct report_format *report_format_find(const char *name, struct error *err);

/* Colour and width for the terminal on `fd`, if it is one. NO_COLOR is honoured. */
struct report_style report_style_for(int fd);

#endif
