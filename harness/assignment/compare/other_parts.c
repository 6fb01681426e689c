#include "assignment/compare/other_parts.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/compare/loose.h"
#include "base/text.h"

enum {
    LONGEST_NAME = 200,
    ERROR_BEFORE = 60,
    ERROR_BYTES = 100,
    FILE_BEFORE = 30,
    FILE_BYTES = 60
};

/* The line that `at` is in, or its part around there; the last line, if nothing follows `at`. */
static char *quote_line(struct bytes text, const char *at)
{
    size_t offset = (size_t)(at - text.data), end = bytes_trim_end(text).len;
    bool is_cut;
    struct bytes line = text_line_around(text, offset < end ? offset : end, ERROR_BEFORE, &is_cut);
    char *shown = text_printable_line(line, ERROR_BYTES);

    replace_printf(&shown, "\"%s%s\"", is_cut ? "..." : "", shown);
    return shown;
}

/* Whether nothing is left of the text, and the other is at the start of a line. */
static bool lacks_a_line(struct bytes text, const char *at, struct bytes other, const char *there)
{
    const char *before = there;

    while (before > other.data && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    return bytes_trim(bytes_slice(text, (size_t)(at - text.data), SIZE_MAX)).len == 0 &&
           (before == other.data || before[-1] == '\n');
}

static char *describe_errors(struct bytes wanted, struct bytes got, struct difference at)
{
    char *should = quote_line(wanted, at.expected), *is = quote_line(got, at.actual), *text;

    if (!bytes_trim(got).len && bytes_trim(wanted).len)
        text = xasprintf("standard error should have %s, but nothing was printed there", should);
    else if (!bytes_trim(wanted).len)
        text = xasprintf("standard error should be empty, but it has %s", is);
    else if (bytes_equal(bytes_trim_end(wanted), bytes_trim_end(got)))
        text = xasprintf("standard error has the wrong spaces or newlines (\\n) after %s", is);
    else if (lacks_a_line(got, at.actual, wanted, at.expected))
        text = xasprintf("standard error stops too soon: it should go on with %s", should);
    else if (lacks_a_line(wanted, at.expected, got, at.actual))
        text = xasprintf("standard error should have ended, but it goes on with %s", is);
    else
        text = xasprintf("standard error should have %s, but it has %s", should, is);
    free(should);
    free(is);
    return text;
}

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
    struct bytes line = text_line_around(text, at, FILE_BEFORE, &is_cut);

    buf_add_string(out, is_cut ? "..." : "");
    add_quoted(out, '"', line, FILE_BYTES);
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

static char *first_wrong_file(const struct input *input, const struct files *expected,
                              const struct files *actual)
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
        return buf_detach(&text);
    }
    return NULL;
}

char *other_parts_compare(const struct text_rules *rules, const struct test_case *test,
                          const struct output *actual, enum output_part *part)
{
    const struct output *expected = &test->expected;
    struct bytes wanted = buf_bytes(&expected->errors), got = buf_bytes(&actual->errors);
    struct difference at;

    *part = PART_ERRORS;
    if (expected->checks_errors && !same_text(rules, wanted, got, &at) &&
        !(comparison_is_loose(rules->comparison) && loose_holds(rules, wanted, got)))
        return describe_errors(wanted, got, at);

    char *message = first_wrong_file(&test->input, &expected->files, &actual->files);
    *part = message ? PART_FILE : PART_STATUS;
    if (message || !expected->checks_status || actual->status == expected->status)
        return message;
    return xasprintf("the exit status should be %d, but it is %d", expected->status,
                     actual->status);
}
