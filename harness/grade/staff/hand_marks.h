/* Marks that people give: the rows of id, group, points and comment in hand-marks/.
 *
 * The marking page adds a column `source` with a tag for the files that the marker saw. A row with
 * no tag is tied, when it is new or edited, to the source that the staff last saw a mark for. */
#ifndef GRADE_STAFF_HAND_MARKS_H
#define GRADE_STAFF_HAND_MARKS_H

#include "assignment/assignment.h"
#include "grade/store/ledger.h"

/* Gives each student what the files now say. Two rows that give one source different points for a
 * group are an error. `doubts` gets a sentence on each file that is not read. `earlier` is the last
 * run's assignment, or NULL. */
int hand_marks_read(const char *dir, const struct assignment *assignment,
                    const struct assignment *earlier, struct ledger *ledger, struct strlist *doubts,
                    struct error *err);

/* The student's mark for that group: the one for `text` if there is one. NULL if there is none. */
const struct hand_mark *hand_mark_find(const struct student *student, const char *group,
                                       struct key text);
bool hand_mark_is_for(const struct hand_mark *mark, struct key text);

/* It starts with letters, so that no spreadsheet takes it for a number. */
struct source_tag {
    char text[sizeof "sha-1a2b3c4d5e6f"];
};
struct source_tag source_tag(struct key text);

#endif
