/* Captioned tables of cells. An exercise fills them, and reports draw them without knowing what
 * they mean. */
#ifndef MODEL_VIEW_H
#define MODEL_VIEW_H

#include "base/formats/fields.h"

struct cell {
    char *text;
    bool marked; /* it differs from the same cell of the table that it is compared with */
    bool faint;  /* it stands for nothing, and may be drawn so */
};

struct table {
    char *caption; /* above it */
    char *footer;  /* below it; may be NULL, or hold several lines */
    bool footer_marked;
    size_t rows, columns;
    struct cell *cells; /* row by row */
};

/* Tables to be drawn side by side, wrapping as needed. `{0}` is empty. */
struct view {
    struct table *tables;
    size_t count;
};

/* The caller gives every cell a `text` from malloc. The pointer lasts until the next call. */
struct table *view_add_table(struct view *view, const char *caption, size_t rows, size_t columns);
struct view view_copy(const struct view *view);
void view_release(struct view *view);

extern const struct field table_fields[];

#endif
