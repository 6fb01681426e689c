#include "report/pen.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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
    pen_wrap_within(pen, ink, indent, text, SIZE_MAX);
}

void pen_wrap_within(struct pen *pen, enum ink ink, size_t indent, const char *text, size_t most)
{
    struct bytes rest = bytes_of(text), line;
    bool may_cut = most != SIZE_MAX;

    while (most && bytes_next_line(&rest, &line)) {
        do {
            pen_pad(pen, pen->column ? 0 : indent);
            size_t room = room_left(pen);
            bool is_cut = --most == 0 && (rest.len || columns_of(line) > room);

            room -= is_cut ? ELLIPSIS_COLUMNS : 0;
            size_t len = fitting_words(line, room), limit = offset_of_column(line, room);
            len = may_cut && len > limit ? limit : len;
            pen_write(pen, ink, bytes_slice(line, 0, len));
            pen_write(pen, INK_FAINT, bytes_of(is_cut ? ellipsis : ""));
            pen_end_line(pen);
            line = bytes_trim(bytes_slice(line, len, line.len));
        } while (most && line.len);
    }
    if (pen->column)
        pen_end_line(pen);
}

/* Of the line that was just ended, without its colours. */
static size_t last_width(const struct pen *pen)
{
    const char *text = buf_string(pen->out);
    const char *before = pen->out->len ? memrchr(text, '\n', pen->out->len - 1) : NULL;
    size_t width = 0;

    for (const char *at = before ? before + 1 : text; *at && *at != '\n'; at++) {
        if (*at == '\033')
            at += strcspn(at, "m");
        else
            width += starts_character(*at);
    }
    return width;
}

void pen_append(struct pen *pen, enum ink ink, size_t indent, const char *text)
{
    size_t width = last_width(pen);

    if (width && width + 1 + columns_of(bytes_of(text)) <= pen->width) {
        buf_set_len(pen->out, pen->out->len - 1);
        pen->column = width;
        indent = pen->column + 1;
    }
    pen_pad(pen, indent);
    pen_write(pen, ink, bytes_of(text));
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

/* A terminal's tab stops would move with the margin, and no width could be counted. */
static char *without_tabs(struct bytes line)
{
    enum { TAB_STOP = 8 };
    struct buf text = {0};
    struct pen pen = {.out = &text};

    for (size_t i = 0; i < line.len; i++) {
        if (line.data[i] == '\t')
            pen_pad(&pen, (pen.column / TAB_STOP + 1) * TAB_STOP);
        else
            pen_write(&pen, INK_PLAIN, bytes_slice(line, i, 1));
    }
    return buf_detach(&text);
}

void pen_quote(struct pen *pen, size_t indent, const char *text, size_t most)
{
    struct bytes rest = bytes_of(text), line;
    size_t count = 0;

    for (; bytes_next_line(&rest, &line); count++) {
        /* The last line takes no more room than saying that it was left out. */
        if (count > most || (count == most && rest.len))
            continue;
        char *spaced = without_tabs(line);
        pen_pad(pen, indent);
        pen_printf(pen, INK_FAINT, "| ");
        pen_excerpt(pen, INK_PLAIN, bytes_of(spaced), 0);
        pen_end_line(pen);
        free(spaced);
    }
    if (count > most && count - most > 1) {
        pen_pad(pen, indent);
        pen_printf(pen, INK_FAINT, "... and %zu more lines", count - most);
        pen_end_line(pen);
    }
}

/* Up to the first space that is outside quotes. */
static size_t shell_word_length(const char *text)
{
    char quote = 0;
    size_t len = 0;

    for (; text[len] && (quote || text[len] != ' '); len++) {
        if (text[len] == '\\' && quote != '\'' && text[len + 1])
            len++;
        else if (text[len] == quote)
            quote = 0;
        else if (!quote && (text[len] == '\'' || text[len] == '"'))
            quote = text[len];
    }
    return len;
}

void pen_command(struct pen *pen, size_t indent, const char *command)
{
    static const char continuation[] = " \\";
    bool after_pipe = false, in_comment = false;

    for (const char *at = command; *at; at += strspn(at, " ")) {
        struct bytes word = {at, in_comment ? strcspn(at, " ") : shell_word_length(at)};
        /* The best place to break is after a pipe, where the shell needs no backslash. */
        size_t needed = after_pipe ? columns_of(bytes_of(at))
                                   : columns_of(word) + (at[word.len] ? strlen(continuation) : 0);

        if (pen->column + 1 + needed > pen->width && pen->column > indent) {
            if (at != command && !after_pipe && !in_comment)
                pen_write(pen, INK_PLAIN, bytes_of(continuation));
            pen_end_line(pen);
            pen_pad(pen, in_comment ? indent : 0);
            pen_write(pen, INK_PLAIN, bytes_of(in_comment ? "#" : ""));
        }
        pen_pad(pen, pen->column ? pen->column + 1 : indent);
        pen_write(pen, INK_PLAIN, word);
        after_pipe = bytes_equal(word, bytes_of("|"));
        in_comment |= *at == '#';
        at += word.len;
    }
    pen_end_line(pen);
}
