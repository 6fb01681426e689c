/* A record as the list of tests that hosts expect. */
#ifndef REPORT_HOSTS_SCORECARD_H
#define REPORT_HOSTS_SCORECARD_H

#include "model/record.h"

enum item_state {
    ITEM_PASSED,
    ITEM_FAILED,
    ITEM_ERROR,   /* ours, not the student's */
    ITEM_SKIPPED, /* beside an error, or still to be marked by hand */
};

struct score_item {
    char *name; /* unique on the card */
    enum item_state state;
    tenths score, max_score; /* a penalty or an adjustment may be negative, out of 0 */
    char *remark;            /* "12.5 / 20, 3 of 8 cases fail" */
};

/* Never empty, and all of it passes only if the record does. Unless there is an error, the scores
 * add up to the record's (0 for a missing file), and the maximums to its maximum. */
struct scorecard {
    struct score_item *items;
    size_t count;
    tenths score;
    bool has_error; /* then no score may be given to the host */
};

struct scorecard scorecard_of(const struct record *record);
void scorecard_release(struct scorecard *card);

#endif
