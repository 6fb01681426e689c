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

/* A next step is usually the first finding's hint, which makes sense only after that finding, so
 * text_finding() gives it there. True if there is a next step for the caller to give. */
bool text_next_step_stands_alone(const struct record *record);

void text_finding(struct pen *pen, const struct record *record, const struct finding *finding,
                  enum finding_depth depth);

#endif
