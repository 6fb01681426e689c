/* One finding as text. */
#ifndef REPORT_TEXT_FINDING_H
#define REPORT_TEXT_FINDING_H

#include "model/record.h"
#include "report/pen.h"

/* Each level adds to the one before. */
enum finding_depth {
    DEPTH_MESSAGE,  /* "sum.c:9: what happened" */
    DEPTH_ADVICE,   /* the source line, a tool's words and the hint */
    DEPTH_EVIDENCE, /* the input, the outputs and the command that reproduces it */
};

/* A hint that the record's next step already gives is left out. */
void text_finding(struct pen *pen, const struct record *record, const struct finding *finding,
                  enum finding_depth depth);

#endif
