/* One record, in the form that a person or a host wants. Nothing is graded here. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "base/buf.h"
#include "model/record.h"

struct report_style {
    bool colour;
    size_t width; /* columns; 0 gives 80 */
    /* Keep the text within 24 lines, and say that this option shows the rest.
     * NULL gives the whole report. */
    const char *verbose_option;
    const char *hint_command; /* what this student types for a hint; NULL if they cannot */
    bool one_case;            /* only one case was run, so its points would mislead */
    bool for_editor;          /* findings start as a compiler's messages do */
};

/* Appends the whole report. It fails when the host's environment lacks something, and when the
 * record has no mark and the format has no way to say so. */
typedef int report_writer(const struct record *record, const struct report_style *style,
                          struct buf *out, struct error *err);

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

/* The "text" format. */
void report_text(const struct record *record, const struct report_style *style, struct buf *out);

#endif
