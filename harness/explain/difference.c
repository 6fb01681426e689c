#include "explain/difference.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

enum { LINES_SHOWN = 40, LINES_BEFORE = 5, LINE_BYTES_SHOWN = 200, QUOTE_BYTES = 60 };

/* A place in an output. */
struct spot {
    struct bytes line; /* without its '\n' */
    size_t number, column;
    struct bytes rest; /* from the place to the end of the output */
};

static struct spot locate(struct bytes text, const char *at)
{
    size_t number = bytes_line_number(text, at);
    struct bytes line = bytes_line(text, number);

    return (struct spot){line, number, (size_t)(at - line.data),
                         bytes_slice(text, (size_t)(at - text.data), SIZE_MAX)};
}

static size_t character_start(struct bytes text, size_t at)
{
    for (int back = 0; back < 3 && at > 0 && at < text.len && (text.data[at] & 0xC0) == 0x80;
         back++)
        at--;
    return at;
}

/* About `width` bytes of a line, from a little before `column`, with "..." for what is cut. */
static void add_window(struct buf *out, struct bytes line, size_t column, size_t width)
{
    size_t start = line.len > width && column > width / 2 ? column - width / 2 : 0;

    start = character_start(line, start);
    size_t end = character_start(line, start + width);
    buf_add_string(out, start ? "..." : "");
    buf_add(out, bytes_slice(line, start, end - start));
    buf_add_string(out, end < line.len ? "..." : "");
}

static char *excerpt(struct bytes text, const struct spot *spot, size_t first_line)
{
    struct buf shown = {0};
    struct bytes rest = text, line;

    for (size_t i = 0; i < first_line + LINES_SHOWN && bytes_next_line(&rest, &line); i++) {
        if (i < first_line)
            continue;
        add_window(&shown, line, i + 1 == spot->number ? spot->column : 0, LINE_BYTES_SHOWN);
        if (line.data + line.len < text.data + text.len)
            buf_add_char(&shown, '\n');
    }
    char *printable = text_printable(buf_bytes(&shown));
    buf_release(&shown);
    return printable;
}

char *difference_excerpt(struct bytes text)
{
    return excerpt(text, &(struct spot){0}, 0);
}

static char *quote(const struct spot *spot)
{
    struct buf part = {0};

    add_window(&part, spot->line, spot->column, QUOTE_BYTES);
    char *printable = text_printable_line(buf_bytes(&part), SIZE_MAX);
    char *quoted = part.len ? xasprintf("\"%s\"", printable) : xstrdup("an empty line");
    free(printable);
    buf_release(&part);
    return quoted;
}

/* For differences that the eye passes over. */
static const char *remark(const struct spot *wanted, const struct spot *got)
{
    if (bytes_start_with(got->rest, "\r\n"))
        return " (end lines with \\n, not \\r\\n)";
    if (got->rest.len && *got->rest.data == '\0')
        return " (\\x00 is the NUL that ends a string, and should not be printed)";
    if (bytes_equal_but_for_space(wanted->line, got->line))
        return " (only the white space differs)";
    if (text_equal_but_for_case(wanted->line, got->line))
        return " (capital letters matter)";
    return "";
}

static char *describe_spots(const struct spot *wanted, const struct spot *got)
{
    char *should = quote(wanted), *printed = quote(got), *sentence;
    size_t line = wanted->number;

    if (got->rest.len == 0 && bytes_equal(wanted->rest, bytes_of("\n")) && wanted->line.len)
        sentence = xstrdup("the last line should end with a newline (\\n)");
    else if (wanted->rest.len == 0 && bytes_equal(got->rest, bytes_of("\n")) && got->line.len)
        sentence = xstrdup("the last line should not end with a newline (\\n)");
    else if (got->rest.len == 0 && (got->line.len == 0 || got->number < wanted->number))
        sentence = xasprintf("your output stops too soon: line %zu should be %s", line, should);
    else if (wanted->rest.len == 0 && (wanted->line.len == 0 || wanted->number < got->number))
        sentence = xasprintf("your output should have ended, but line %zu goes on with %s%s",
                             got->number, printed, *got->rest.data ? "" : remark(wanted, got));
    else if (got->number != wanted->number)
        sentence = xasprintf("line %zu should be %s, but your line %zu is %s", line, should,
                             got->number, printed);
    else
        sentence = xasprintf("line %zu should be %s, but your program printed %s%s", line, should,
                             printed, remark(wanted, got));
    free(should);
    free(printed);
    return sentence;
}

/* An output that ran out while the other was in mid-line is shown by its last line. */
static void step_back(struct spot *ended, struct bytes text, const struct spot *other)
{
    if (ended->rest.len == 0 && bytes_trim_end(bytes_slice(other->line, 0, other->column)).len)
        *ended = locate(text, text.data + bytes_trim_end(text).len);
}

char *difference_describe(const struct assignment *assignment, struct bytes expected,
                          struct bytes actual, struct finding *finding)
{
    struct difference at = compare_first_difference(assignment, expected, actual);
    struct spot wanted = locate(expected, at.expected), got = locate(actual, at.actual);
    if (assignment->comparison == COMPARE_TOKENS) {
        step_back(&wanted, expected, &got);
        step_back(&got, actual, &wanted);
    }
    size_t first = wanted.number < got.number ? wanted.number : got.number;

    finding->lines_skipped = first <= LINES_SHOWN / 2 ? 0 : first - 1 - LINES_BEFORE;
    finding->differing_line = wanted.number;
    replace_string(&finding->expected, excerpt(expected, &wanted, finding->lines_skipped));
    replace_string(&finding->actual, excerpt(actual, &got, finding->lines_skipped));
    if (actual.len == 0)
        return xstrdup("your program printed nothing");
    return describe_spots(&wanted, &got);
}

size_t difference_offset(const struct assignment *assignment, const struct test_case *test,
                         const struct output *actual)
{
    struct buf expected = {0}, shown = {0};

    compare_texts_to_show(assignment, test, actual, &expected, &shown);
    struct bytes whole = buf_bytes(&actual->text), kept = buf_bytes(&shown);
    size_t offset = whole.len, left = kept.len;
    size_t at = (size_t)(compare_first_difference(assignment, buf_bytes(&expected), kept).actual -
                         kept.data);

    /* Ignored prompts were taken out. Answers follow their prompts, so match from the end. */
    while (left > at && offset)
        left -= whole.data[--offset] == kept.data[left - 1];
    buf_release(&expected);
    buf_release(&shown);
    return offset;
}

static bool is_in_word(struct bytes text, size_t at)
{
    return at < text.len && (isalnum((unsigned char)text.data[at]) ||
                             ((text.data[at] == '.' || text.data[at] == '-') && at + 1 < text.len &&
                              isdigit((unsigned char)text.data[at + 1])));
}

struct bytes difference_word_at(struct bytes text, size_t offset)
{
    size_t start = offset, end = offset;

    while (start && is_in_word(text, start - 1))
        start--;
    while (is_in_word(text, end))
        end++;
    return bytes_slice(text, start, end > start ? end - start : 1);
}
