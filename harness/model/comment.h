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
};
extern const struct field comment_fields[];

struct comments {
    struct comment *items;
    size_t count;
};

/* Adds a copy, unless the same is said at the same place already. */
void comments_add(struct comments *list, const struct comment *comment);
bool comments_equal(const struct comments *a, const struct comments *b);
/* Gives each comment on a line its file's full name and the line's text, and puts those last, in
 * the order of the source. One that names no file is in `first_source`, or in the only file. */
void comments_locate(struct comments *list, const struct files *files, const char *first_source);
/* "Give constants a name. (style -2)". The caller frees it. */
char *comment_words(const struct comment *comment);

#endif
