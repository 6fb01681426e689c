/* What `cgrade grade` prints when it ends. */
#ifndef GRADE_SUMMARY_H
#define GRADE_SUMMARY_H

#include "grade/judgements.h"
#include "report/report.h"

struct summary_row;

/* `{0}` is empty. */
struct summary {
    struct summary_row *rows;
    size_t count;
    bool has_news; /* some mark is new or has changed */
    /* Sentences for the instructor, which need not be printable yet. */
    struct strlist notes, for_the_lms;
};

/* Call it while the student still has their earlier `mark`. They must outlive the summary's use. */
void summary_add(struct summary *summary, const struct student *student,
                 const struct record *record);
void summary_write(const struct summary *summary, const struct class_request *request,
                   const struct grading *grading, const struct report_style *style,
                   struct buf *out);
void summary_release(struct summary *summary);

#endif
