/* What the whole text report and the one-screen report share. */
#ifndef REPORT_TEXT_PARTS_H
#define REPORT_TEXT_PARTS_H

#include "report/pen.h"
#include "report/style.h"

/* The finding to mend first: a fault, or else a note that has advice. NULL if there is neither. */
const struct finding *text_lead(const struct record *record);
/* The one thing to do now, or NULL. The caller frees it. */
char *text_next_step(const struct record *record);
/* Likewise, what came of a search for a hint that found none, or else how to ask for one. */
char *text_hint_remark(const struct record *whole, const struct report_style *style);

void text_headline(struct pen *pen, const struct record *record, const struct report_style *style);
/* It starts with an empty line. */
void text_walkthrough(struct pen *pen, const struct view *walkthrough);

#endif
