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
