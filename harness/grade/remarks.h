/* What a class run has to tell the instructor. */
#ifndef GRADE_REMARKS_H
#define GRADE_REMARKS_H

#include "base/strlist.h"

/* Past this many students in a list, the files have the rest. */
enum { MOST_LISTED = 12 };

/* Sentences, which need not be printable yet. `{0}` is empty. */
struct remarks {
    struct strlist doubts; /* what may have given someone a wrong mark; they lead the summary */
    struct strlist notes;
    struct strlist for_the_lms; /* what to upload, in order */
};

/* Appends "a, b and 3 more". */
void remark_add_items(struct buf *out, const struct strlist *items, size_t most);
/* "WORDS (3): a, b, c", with a long list cut short. The caller frees it. */
char *remark_listing(const char *words, const struct strlist *items);
/* Adds that to `sentences` if there are any items, and releases them. */
void remark_on(struct strlist *sentences, const char *words, struct strlist *items);
void remarks_release(struct remarks *remarks);

#endif
