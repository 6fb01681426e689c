/* What people tell a student: a comment on a line, an item of the rubric, or a note. */
#ifndef MODEL_COMMENT_H
#define MODEL_COMMENT_H

#include "model/files.h"
#include "model/place.h"
#include "model/tenths.h"

/* Strings are owned and printable, and may be NULL. */
struct comment {
    char *text;
    struct place place; /* with no line, it is on the whole program */
    char *source_line;
    char *item, *group; /* of the rubric */
    tenths points;      /* that item's, the first time that it is given */
    char *seen;         /* until it is located: '|' and the line as the marker saw it */
};
extern const struct field comment_fields[];

struct comments {
    struct comment *items;
    size_t count;
};

/* Adds a copy, unless the same is said at the same place already. */
void comments_add(struct comments *list, const struct comment *comment);
bool comments_equal(const struct comments *a, const struct comments *b);
/* NULL unless the list says the same at the same place. */
const struct comment *comments_find(const struct comments *list, const struct comment *comment);
/* Sets `seen` from these files, unless it is set. One that names no file is in the only one, or in
 * `first_source`. */
void comment_see(struct comment *comment, const struct files *files, const char *first_source);
/* Moves each comment to the line that the marker saw, and gives it that line's text. If there is
 * none, its words say where it was. Those on lines come last, in the source's order. */
void comments_locate(struct comments *list, const struct files *files, const char *first_source);
/* "Give constants a name. (style -2)". The caller frees it. */
char *comment_words(const struct comment *comment);

#endif
