#include "model/view.h"

#include <stdlib.h>

#include "base/alloc.h"

struct table *view_add_table(struct view *view, const char *caption, size_t rows, size_t columns)
{
    struct table *table = APPEND(view->tables, view->count);

    table->caption = xstrdup(caption);
    table->rows = rows;
    table->columns = columns;
    table->cells = xcalloc(rows * columns, sizeof *table->cells);
    return table;
}

struct view view_copy(const struct view *view)
{
    struct view copy = {0};

    for (size_t at = 0; at < view->count; at++) {
        const struct table *from = &view->tables[at];
        struct table *table = view_add_table(&copy, from->caption, from->rows, from->columns);

        table->footer = xstrdup(from->footer);
        table->footer_marked = from->footer_marked;
        for (size_t i = 0; i < from->rows * from->columns; i++) {
            table->cells[i] = from->cells[i];
            table->cells[i].text = xstrdup(from->cells[i].text);
        }
    }
    return copy;
}

void view_release(struct view *view)
{
    for (size_t i = 0; i < view->count; i++) {
        struct table *table = &view->tables[i];

        for (size_t cell = 0; cell < table->rows * table->columns; cell++)
            free(table->cells[cell].text);
        free(table->cells);
        free(table->caption);
        free(table->footer);
    }
    free(view->tables);
    *view = (struct view){0};
}
