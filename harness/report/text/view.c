#include "report/text/view.h"

enum { GAP = 4, BRACKETS = 2, NARROWEST_CELL = 2 };

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* One width for the whole view, so that cells can be compared by eye. */
static size_t widest_cell(const struct view *view)
{
    size_t widest = NARROWEST_CELL;

    for (const struct table *table = view->tables; table < view->tables + view->count; table++)
        for (size_t i = 0; i < table->rows * table->columns; i++)
            widest = larger(widest, columns_of(bytes_of(table->cells[i].text)));
    return widest + BRACKETS;
}

static size_t table_width(const struct table *table, size_t cell_width)
{
    size_t width = larger(table->columns * cell_width, columns_of(bytes_of(table->caption)) + 1);
    struct bytes rest = bytes_of(table->footer), line;

    while (bytes_next_line(&rest, &line))
        width = larger(width, columns_of(line) + BRACKETS);
    return width;
}

static size_t table_height(const struct table *table)
{
    struct bytes rest = bytes_of(table->footer), line;
    size_t height = 1 + table->rows;

    while (bytes_next_line(&rest, &line))
        height++;
    return height;
}

static void write_marked(struct pen *pen, struct bytes text, bool marked, enum ink otherwise)
{
    if (marked) {
        pen_printf(pen, INK_BAD, "[%.*s]", (int)text.len, text.data);
    } else {
        pen_pad(pen, pen->column + 1);
        pen_write(pen, otherwise, text);
        pen_pad(pen, pen->column + 1);
    }
}

static void write_cells(struct pen *pen, const struct table *table, size_t row, size_t cell_width)
{
    for (size_t column = 0; column < table->columns; column++) {
        const struct cell *cell = &table->cells[row * table->columns + column];
        struct bytes text = bytes_of(cell->text);

        pen_pad(pen, pen->column + cell_width - BRACKETS - columns_of(text));
        write_marked(pen, text, cell->marked, cell->faint ? INK_FAINT : INK_PLAIN);
    }
}

/* Tables that stand side by side. */
static void write_shelf(struct pen *pen, size_t indent, const struct table *tables, size_t count,
                        size_t cell_width)
{
    size_t height = 0;

    for (size_t i = 0; i < count; i++)
        height = larger(height, table_height(&tables[i]));
    for (size_t line = 0; line < height; line++) {
        size_t start = indent;

        for (const struct table *table = tables; table < tables + count; table++) {
            pen_pad(pen, start);
            if (line == 0)
                write_marked(pen, bytes_of(table->caption), false, INK_STRONG);
            else if (line <= table->rows)
                write_cells(pen, table, line - 1, cell_width);
            else if (line < table_height(table))
                write_marked(pen, bytes_line(bytes_of(table->footer), line - table->rows),
                             table->footer_marked, INK_PLAIN);
            start += table_width(table, cell_width) + GAP;
        }
        pen_end_line(pen);
    }
}

/* How many tables from `first` on fit in `room` columns; at least one. */
static size_t fitting_from(const struct view *view, size_t first, size_t cell_width, size_t room)
{
    size_t count = 1, used = table_width(&view->tables[first], cell_width);

    for (; first + count < view->count; count++) {
        used += GAP + table_width(&view->tables[first + count], cell_width);
        if (used > room)
            break;
    }
    return count;
}

void text_view(struct pen *pen, size_t indent, const struct view *view)
{
    enum { PAIR = 2 };
    size_t cell_width = widest_cell(view), room = pen->width - indent;

    for (size_t first = 0; first < view->count;) {
        size_t count = fitting_from(view, first, cell_width, room);

        /* The last two are the ones to compare, so they wrap together. */
        if (count >= PAIR && first + count + 1 == view->count &&
            fitting_from(view, view->count - PAIR, cell_width, room) == PAIR)
            count--;
        if (first)
            pen_end_line(pen);
        write_shelf(pen, indent, &view->tables[first], count, cell_width);
        first += count;
    }
}
