/* What a student's hand marks come to. It reads no file. */
#ifndef GRADE_HAND_SCORE_H
#define GRADE_HAND_SCORE_H

#include "grade/store/ledger.h"

/* Fills in the record's groups that are marked by hand, its comments and the flags that go with
 * those. `text` is that of the work that counts. */
void hand_score_apply(const struct student *student, struct key text, const struct rubric *rubric,
                      struct record *record);

/* It has points or an item. Until then its group is awaited, and its comment is only a draft. */
bool hand_mark_is_given(const struct hand_mark *mark);
/* One that is given for that group: for `text` if there is one, and then the last with points if
 * there is one. NULL if there is none. */
const struct hand_mark *hand_mark_find(const struct student *student, const char *group,
                                       struct key text);
bool hand_mark_is_for(const struct hand_mark *mark, struct key text);
bool hand_marks_share_source(const struct hand_mark *a, const struct hand_mark *b);
/* One was typed on the page as a whole mark, and the other says something else. Written rows add
 * up. */
bool hand_marks_disagree(const struct hand_mark *a, const struct hand_mark *b);

#define SOURCE_TAG_START "sha-"

/* It starts with letters, so that no spreadsheet takes it for a number. */
struct source_tag {
    char text[sizeof SOURCE_TAG_START "1a2b3c4d5e6f"];
};
struct source_tag source_tag(struct key text);

#endif
