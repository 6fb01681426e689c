/* What the writer of each format is given. */
#ifndef REPORT_STYLE_H
#define REPORT_STYLE_H

#include "model/record.h"

struct report_style {
    bool colour;
    size_t width; /* columns; 0 gives 80 */
    /* Keep the text within 24 lines, and say that this option shows the rest.
     * NULL gives the whole report. */
    const char *verbose_option;
    const char *hint_command; /* what this student types for a hint; NULL if they cannot */
    bool hint_is_sent;        /* that may send their code to a suggester */
    bool one_case;            /* only one case was run, so its points would mislead */
    bool for_editor;          /* findings start as a compiler's messages do */
    const json_t *playbacks;  /* for the student's page: see judge_options */
};

/* Appends the whole report. It fails when the host's environment lacks something, and when the
 * record has no mark and the format has no way to say so. */
typedef int report_writer(const struct record *record, const struct report_style *style,
                          struct buf *out, struct error *err);

#endif
