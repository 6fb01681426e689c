/* One small edit of a student's own program that was proved by running it. It changes no mark. */
#ifndef MODEL_HINT_H
#define MODEL_HINT_H

#include "model/place.h"
#include "model/tenths.h"

/* `{0}` is no hint. Strings are owned. */
struct hint {
    bool sought;
    bool asked;                /* the assignment had a suggester, which did not fail */
    struct place place;        /* its line is 0 if none was found */
    bool makes_it_compile;     /* else it makes every case pass */
    size_t *lines, line_count; /* all that it changes, in that file */
    char *why; /* if a suggester proposed it: that model's own sentence, which nothing has proved */

    /* For the instructor: record_withhold() removes these. */
    size_t offset, length; /* the bytes of that file to replace */
    char *replacement;
    char *before, *after; /* those lines, printable */
    tenths score;         /* in a record, if it makes it compile: the mark with the edit */
};
extern const struct field hint_fields[];

struct hint hint_copy(const struct hint *hint);
/* Leaves what a student may see. */
void hint_withhold(struct hint *hint);
void hint_release(struct hint *hint);

#endif
