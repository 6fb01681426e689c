/* One finding as text. */
#ifndef REPORT_TEXT_FINDING_H
#define REPORT_TEXT_FINDING_H

#include "model/record.h"
#include "report/pen.h"

/* How much each part of a finding may take. 0 leaves the part out. */
struct finding_room {
    size_t message, hint, detail;      /* lines */
    size_t values, calls, steps;       /* how many */
    size_t example;                    /* lines of its input, and of its output */
    size_t view;                       /* which stands in place of those */
    size_t source_line, command, cost; /* whole, or not at all */
    size_t passing_input;              /* likewise */
    size_t quote_width;                /* for quoted lines, which never wrap; 0 gives the pen's */
    bool for_editor;                   /* the message is one line, as a compiler would write it */
};

extern const struct finding_room whole_finding;

/* The hint is left out if it is `next_step`, which the caller gives. That may be NULL. */
void text_finding(struct pen *pen, const struct record *record, const struct finding *finding,
                  const struct finding_room *room, const char *next_step);

void text_source_line(struct pen *pen, size_t indent, size_t number, const char *text);

#endif
