#include "model/view.h"

#include <stdlib.h>

static json_t *write_cells(const void *owner)
{
    const struct table *table = owner;
    json_t *cells = json_array(), *marked = json_array(), *faint = json_array();

    for (size_t i = 0; i < table->rows * table->columns; i++) {
        json_array_append_new(cells, json_string(table->cells[i].text));
        if (table->cells[i].marked)
            json_array_append_new(marked, json_integer((json_int_t)i));
        if (table->cells[i].faint)
            json_array_append_new(faint, json_integer((json_int_t)i));
    }
    return json_pack("{sI so so so}", "columns", (json_int_t)table->columns, "cells", cells,
                     "marked", marked, "faint", faint);
}

static bool lists_index(const json_t *object, const char *key, size_t index)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_integer_value(json_array_get(array, i)) == (json_int_t)index)
            return true;
    return false;
}

static bool read_cells(const json_t *json, void *owner)
{
    struct table *table = owner;
    const json_t *cells = json_object_get(json, "cells");
    size_t columns = json_get_count(json, "columns");

    table->rows = columns ? json_array_size(cells) / columns : 0;
    table->columns = table->rows ? columns : 0;
    table->cells = xcalloc(table->rows * columns, sizeof *table->cells);
    for (size_t i = 0; i < table->rows * columns; i++)
        table->cells[i] =
            (struct cell){json_printable(json_array_get(cells, i)), lists_index(json, "marked", i),
                          lists_index(json, "faint", i)};
    return true;
}

static void release_cells(void *owner)
{
    struct table *table = owner;

    for (size_t i = 0; i < table->rows * table->columns; i++)
        free(table->cells[i].text);
    free(table->cells);
}

const struct field table_fields[] = {
    {"caption", FIELD_TEXT, MEMBER(table, caption), .always = true, .never_null = true},
    {NULL, FIELD_OTHER, .write = write_cells, .read = read_cells, .release = release_cells},
    {"footer", FIELD_TEXT, MEMBER(table, footer)},
    {"footer_marked", FIELD_FLAG, MEMBER(table, footer_marked)},
    {0},
};

static const struct field view_fields[] = {
    {"tables", FIELD_LIST, ITEMS(view, tables, count), .fields = table_fields},
    {0},
};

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

    fields_copy(view_fields, view, &copy);
    return copy;
}

void view_release(struct view *view)
{
    fields_release(view_fields, view);
    *view = (struct view){0};
}
