#include "assignment/compare/same_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { LONGEST_NAME = 200, SHOWN_BEFORE = 30, SHOWN_BYTES = 60 };

static void add_quoted(struct buf *out, char quote, struct bytes raw, size_t limit)
{
    char *text = text_printable_line(raw, limit);

    buf_printf(out, "%c%s%c", quote, text, quote);
    free(text);
}

static bool is_text(struct bytes bytes)
{
    return !memchr(bytes.data, '\0', bytes.len) && utf8_is_valid(bytes);
}

/* The line that holds the byte at `at`, or its part around that byte. */
static void add_line(struct buf *out, struct bytes text, size_t at)
{
    bool is_cut;
    struct bytes line = text_line_around(text, at, SHOWN_BEFORE, &is_cut);

    buf_add_string(out, is_cut ? "..." : "");
    add_quoted(out, '"', line, SHOWN_BYTES);
}

static void describe_difference(struct buf *out, struct bytes wanted, struct bytes got)
{
    size_t at = 0, line = 1;

    for (; at < wanted.len && at < got.len && wanted.data[at] == got.data[at]; at++)
        line += wanted.data[at] == '\n';
    if (at == got.len || at == wanted.len) {
        if (got.len == 0)
            buf_printf(out, " is empty, but should have %zu byte%s", wanted.len,
                       plural(wanted.len));
        else
            buf_printf(out,
                       " is right before byte %zu, but it is too %s: it has %zu byte%s, not %zu",
                       at, at == got.len ? "short" : "long", got.len, plural(got.len), wanted.len);
        if (wanted.len == got.len + 1 && wanted.data[at] == '\n')
            buf_add_string(out, " (it should end with a newline)");
        return;
    }
    buf_printf(out, " first differs at byte %zu, counting from 0: ", at);
    if (is_text(wanted) && is_text(got)) {
        buf_printf(out, "line %zu should be ", line);
        add_line(out, wanted, at);
        buf_add_string(out, ", but is ");
        add_line(out, got, at);
        return;
    }
    buf_printf(out, "that should be 0x%02X, but is 0x%02X", (unsigned char)wanted.data[at],
               (unsigned char)got.data[at]);
    if (wanted.len != got.len)
        buf_printf(out, "; it also has %zu byte%s, not %zu", got.len, plural(got.len), wanted.len);
}

static void describe_absence(struct buf *out, const struct input *input,
                             const struct files *expected, const struct files *actual)
{
    buf_add_string(out, " is not there when your program ends");
    for (size_t i = 0; i < actual->count; i++) {
        const char *path = actual->items[i].path;

        if (!files_find(&input->files, path) && !files_find(expected, path)) {
            buf_add_string(out, ", but it wrote ");
            add_quoted(out, '\'', bytes_of(path), LONGEST_NAME);
            return;
        }
    }
}

const struct file *first_wrong_file(const struct input *input, const struct files *expected,
                                    const struct files *actual, char **message)
{
    for (size_t i = 0; i < expected->count; i++) {
        const struct file *wanted = &expected->items[i], *got = files_find(actual, wanted->path);
        struct buf text = {0};

        if (got && bytes_equal(buf_bytes(&wanted->contents), buf_bytes(&got->contents)))
            continue;
        buf_add_string(&text, "the file ");
        add_quoted(&text, '\'', bytes_of(wanted->path), LONGEST_NAME);
        if (got)
            describe_difference(&text, buf_bytes(&wanted->contents), buf_bytes(&got->contents));
        else
            describe_absence(&text, input, expected, actual);
        *message = buf_detach(&text);
        return wanted;
    }
    return NULL;
}
