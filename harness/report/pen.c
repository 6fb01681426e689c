#include "report/pen.h"

#include "base/text.h"

static const char ellipsis[] = "...";
enum { ELLIPSIS_COLUMNS = sizeof ellipsis - 1, LEAST_ROOM = 20 };

static bool starts_character(char byte)
{
    return (byte & 0xC0) != 0x80;
}

size_t columns_of(struct bytes text)
{
    size_t columns = 0;

    for (size_t i = 0; i < text.len; i++)
        columns += starts_character(text.data[i]);
    return columns;
}

static size_t offset_of_column(struct bytes text, size_t column)
{
    for (size_t i = 0; i < text.len; i++)
        if (starts_character(text.data[i]) && column-- == 0)
            return i;
    return text.len;
}

void pen_write(struct pen *pen, enum ink ink, struct bytes text)
{
    static const char *const codes[] = {
        [INK_STRONG] = "1", [INK_FAINT] = "2",      [INK_GOOD] = "1;32",
        [INK_BAD] = "1;31", [INK_CAUTION] = "1;33", [INK_ADVICE] = "1;36",
    };
    bool coloured = pen->colour && ink != INK_PLAIN && text.len;

    if (coloured)
        buf_printf(pen->out, "\033[%sm", codes[ink]);
    buf_add(pen->out, text);
    if (coloured)
        buf_add_string(pen->out, "\033[0m");
    pen->column += columns_of(text);
}

void pen_printf(struct pen *pen, enum ink ink, const char *format, ...)
{
    struct buf text = {0};
    va_list args;

    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    pen_write(pen, ink, buf_bytes(&text));
    buf_release(&text);
}

void pen_pad(struct pen *pen, size_t column)
{
    for (; pen->column < column; pen->column++)
        buf_add_char(pen->out, ' ');
}

void pen_end_line(struct pen *pen)
{
    while (pen->out->len && pen->out->data[pen->out->len - 1] == ' ')
        buf_set_len(pen->out, pen->out->len - 1);
    buf_add_char(pen->out, '\n');
    pen->column = 0;
}

static size_t room_left(const struct pen *pen)
{
    return pen->column + LEAST_ROOM < pen->width ? pen->width - pen->column : LEAST_ROOM;
}

/* The length of the whole words that fit in `room` columns, or of the first if none does. */
static size_t fitting_words(struct bytes line, size_t room)
{
    size_t limit = offset_of_column(line, room), end = limit;

    if (limit == line.len)
        return limit;
    while (end && line.data[end] != ' ')
        end--;
    if (end)
        return end;
    while (limit < line.len && line.data[limit] != ' ')
        limit++;
    return limit;
}

void pen_wrap(struct pen *pen, enum ink ink, size_t indent, const char *text)
{
    struct bytes rest = bytes_of(text), line;

    while (bytes_next_line(&rest, &line)) {
        do {
            pen_pad(pen, pen->column ? 0 : indent);
            size_t len = fitting_words(line, room_left(pen));
            pen_write(pen, ink, bytes_slice(line, 0, len));
            pen_end_line(pen);
            line = bytes_trim(bytes_slice(line, len, line.len));
        } while (line.len);
    }
    if (pen->column)
        pen_end_line(pen);
}

size_t pen_excerpt(struct pen *pen, enum ink ink, struct bytes line, size_t focus)
{
    size_t room = room_left(pen), skipped = 0;

    /* This hangs on `focus` alone, so that two lines with one focus stay aligned. */
    if (focus + ELLIPSIS_COLUMNS >= room) {
        skipped = focus - room / 2;
        pen_write(pen, INK_FAINT, bytes_of(ellipsis));
        line = bytes_slice(line, offset_of_column(line, skipped), line.len);
        room -= ELLIPSIS_COLUMNS;
    }
    size_t focus_column = pen->column + focus - skipped;
    if (columns_of(line) <= room) {
        pen_write(pen, ink, line);
    } else {
        pen_write(pen, ink, bytes_slice(line, 0, offset_of_column(line, room - ELLIPSIS_COLUMNS)));
        pen_write(pen, INK_FAINT, bytes_of(ellipsis));
    }
    return focus_column;
}

void pen_quote(struct pen *pen, size_t indent, const char *text, size_t most)
{
    /* A line that the terminal wraps is better than one with its end missing. */
    enum { LONGEST = 160 };
    struct pen wide = {pen->out, pen->colour, LONGEST, 0};
    struct bytes rest = bytes_of(text), line;
    size_t count = 0;

    for (; bytes_next_line(&rest, &line); count++) {
        if (count >= most)
            continue;
        pen_pad(&wide, indent);
        pen_printf(&wide, INK_FAINT, "| ");
        pen_excerpt(&wide, INK_PLAIN, line, 0);
        pen_end_line(&wide);
    }
    if (count > most) {
        pen_pad(pen, indent);
        pen_printf(pen, INK_FAINT, "... and %zu more line%s", count - most, plural(count - most));
        pen_end_line(pen);
    }
}
