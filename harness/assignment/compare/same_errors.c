#include "assignment/compare/same_errors.h"

#include <stdlib.h>

#include "base/text.h"

enum { SHOWN_BEFORE = 60, SHOWN_BYTES = 100 };

/* The line that `at` is in, or its part around there; the last line, if nothing follows `at`. */
static char *quote_line(struct bytes text, const char *at)
{
    size_t offset = (size_t)(at - text.data), end = bytes_trim_end(text).len;
    bool is_cut;
    struct bytes line = text_line_around(text, offset < end ? offset : end, SHOWN_BEFORE, &is_cut);
    char *shown = text_printable_line(line, SHOWN_BYTES);

    replace_string(&shown, xasprintf("\"%s%s\"", is_cut ? "..." : "", shown));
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

static char *describe(struct bytes wanted, struct bytes got, struct difference at)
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

bool wrong_errors(const struct text_rules *rules, const struct output *expected,
                  const struct output *actual, char **message)
{
    struct bytes wanted = buf_bytes(&expected->errors), got = buf_bytes(&actual->errors);
    struct difference at;

    if (!expected->checks_errors || same_text(rules, wanted, got, &at))
        return false;
    *message = describe(wanted, got, at);
    return true;
}
