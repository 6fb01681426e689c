/* A place in a source file. */
#ifndef MODEL_PLACE_H
#define MODEL_PLACE_H

#include <limits.h>

#include "base/formats/fields.h"

/* It owns nothing, so it can be copied. `{0}` is an unknown place. */
struct place {
    char file[NAME_MAX + 1]; /* a path of the submission's `files`, or of a provided file */
    size_t line, column;     /* from 1; 0 if unknown */
};
extern const struct field place_fields[];

/* `file` may be NULL. */
struct place place_at(const char *file, size_t line, size_t column);
bool place_same_line(const struct place *a, const struct place *b);

/* The text that a report shows for a line: printable, and cut short. The caller frees it. */
char *place_line_text(struct bytes line);

#endif
