#include "judge/compare.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    LONGEST_NUMBER = 400, /* "%f" of the largest double has 316 characters */
    LINES_SHOWN = 40,
    LINES_BEFORE = 5,
    LINE_BYTES_SHOWN = 200,
    QUOTE_BYTES = 60,
};

/* Where two outputs first part. At the end of one, that one has nothing more that counts. */
struct difference {
    const char *expected, *actual;
};

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static struct bytes after(struct bytes text, size_t len)
{
    return (struct bytes){text.data + len, text.len - len};
}

static size_t skip_digits(struct bytes text, size_t at)
{
    while (at < text.len && isdigit((unsigned char)text.data[at]))
        at++;
    return at;
}

static size_t skip_sign(struct bytes text, size_t at)
{
    return at + (at < text.len && (text.data[at] == '-' || text.data[at] == '+'));
}

struct number {
    size_t len; /* 0 if the text does not start with a number */
    bool whole;
    double value;
};

static struct number read_number(struct bytes text)
{
    char copy[LONGEST_NUMBER + 1];

    text = bytes_slice(text, 0, sizeof copy);
    size_t start = skip_sign(text, 0), whole_end = skip_digits(text, start), end = whole_end;
    if (end < text.len && text.data[end] == '.' && skip_digits(text, end + 1) > end + 1)
        end = skip_digits(text, end + 1);
    if (end == start)
        return (struct number){0};
    if (end < text.len && tolower((unsigned char)text.data[end]) == 'e') {
        size_t digits = skip_sign(text, end + 1);

        if (skip_digits(text, digits) > digits)
            end = skip_digits(text, digits);
    }
    if (end > LONGEST_NUMBER)
        return (struct number){0};
    memcpy(copy, text.data, end);
    copy[end] = '\0';
    return (struct number){end, end == whole_end, strtod(copy, NULL)};
}

/* Two whole numbers are counts, not measurements, so the tolerance leaves them alone. */
static bool numbers_are_close(struct number expected, struct number actual, double tolerance)
{
    const double rounding = 1 + 1e-9; /* so that 3.15 is within 0.01 of 3.14, as on paper */

    return expected.len && actual.len && !(expected.whole && actual.whole) &&
           isfinite(expected.value) &&
           fabs(expected.value - actual.value) <=
               tolerance * rounding * fmax(1, fabs(expected.value));
}

/* Byte for byte, but for numbers within the tolerance. */
static bool same_text(struct bytes expected, struct bytes actual, double tolerance,
                      struct difference *at)
{
    bool within_word = false;

    while (expected.len && actual.len) {
        if (tolerance > 0 && !within_word) {
            struct number wanted = read_number(expected), got = read_number(actual);

            if (numbers_are_close(wanted, got, tolerance)) {
                expected = after(expected, wanted.len);
                actual = after(actual, got.len);
                within_word = true;
                continue;
            }
        }
        if (*expected.data != *actual.data)
            break;
        within_word = isalnum((unsigned char)*expected.data) || *expected.data == '.';
        expected = after(expected, 1);
        actual = after(actual, 1);
    }
    *at = (struct difference){expected.data, actual.data};
    return expected.len == 0 && actual.len == 0;
}

static struct bytes skip_space(struct bytes text)
{
    while (text.len && is_space(*text.data))
        text = after(text, 1);
    return text;
}

static struct bytes trim_end(struct bytes text)
{
    while (text.len && is_space(text.data[text.len - 1]))
        text.len--;
    return text;
}

/* A colon is a token of its own, so that a prompt needs no space after it. Empty at the end. */
static struct bytes take_token(struct bytes *rest)
{
    struct bytes text = skip_space(*rest);
    size_t len = 0;

    while (len < text.len && !is_space(text.data[len]) && text.data[len] != ':')
        len++;
    len += len == 0 && text.len;
    *rest = after(text, len);
    return (struct bytes){text.data, len};
}

/* Without the white space at its end. Empty at the end of the text. */
static struct bytes take_line(struct bytes *rest)
{
    const char *end = memchr(rest->data, '\n', rest->len);
    struct bytes line = {rest->data, end ? (size_t)(end - rest->data) : rest->len};

    *rest = after(*rest, line.len + (end != NULL));
    return trim_end(line);
}

static bool same_under(const struct assignment *assignment, struct bytes expected,
                       struct bytes actual, struct difference *at)
{
    if (assignment->comparison == COMPARE_EXACT)
        return same_text(expected, actual, assignment->tolerance, at);

    struct bytes (*take)(struct bytes *) =
        assignment->comparison == COMPARE_TOKENS ? take_token : take_line;
    while (expected.len || actual.len)
        if (!same_text(take(&expected), take(&actual), assignment->tolerance, at))
            return false;
    return true;
}

static bool same_without_space(struct bytes a, struct bytes b)
{
    for (;; a = after(a, 1), b = after(b, 1)) {
        a = skip_space(a);
        b = skip_space(b);
        if (!a.len || !b.len || *a.data != *b.data)
            return !a.len && !b.len;
    }
}

static bool same_answer(const struct exercise *exercise, struct bytes input, struct bytes expected,
                        struct bytes actual)
{
    struct buf wanted = {0}, got = {0};
    bool same = exercise->find_answer && exercise->find_answer(input, actual, &got) &&
                exercise->find_answer(input, expected, &wanted) &&
                bytes_equal(buf_bytes(&wanted), buf_bytes(&got));

    buf_release(&wanted);
    buf_release(&got);
    return same;
}

static struct bytes never_null(struct bytes text)
{
    return text.data ? text : bytes_of("");
}

enum match compare_output(const struct assignment *assignment, struct bytes input,
                          struct bytes expected, struct bytes actual)
{
    struct difference at;

    expected = never_null(expected);
    actual = never_null(actual);
    if (bytes_equal(expected, actual) ||
        (assignment->tolerance > 0 && same_text(expected, actual, assignment->tolerance, &at)))
        return MATCH_EXACT;
    if (same_under(assignment, expected, actual, &at))
        return MATCH_SPACING;
    if (!same_answer(assignment->exercise, input, expected, actual))
        return MATCH_NONE;
    /* The answer is whole, so a space that is missing or extra in the text hides nothing. */
    if (assignment->comparison == COMPARE_TOKENS && same_without_space(expected, actual))
        return MATCH_SPACING;
    return MATCH_ANSWER;
}

/* A place in an output. */
struct spot {
    struct bytes line; /* without its '\n' */
    size_t line_index, column;
    struct bytes rest; /* from the place to the end of the output */
};

static struct spot locate(struct bytes text, const char *at)
{
    struct spot spot = {.rest = after(text, (size_t)(at - text.data))};

    for (const char *end; (end = memchr(text.data, '\n', (size_t)(at - text.data)));) {
        text = after(text, (size_t)(end + 1 - text.data));
        spot.line_index++;
    }
    const char *end = memchr(text.data, '\n', text.len);
    spot.line = (struct bytes){text.data, end ? (size_t)(end - text.data) : text.len};
    spot.column = (size_t)(at - text.data);
    return spot;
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
        add_window(&shown, line, i == spot->line_index ? spot->column : 0, LINE_BYTES_SHOWN);
        if (line.data + line.len < text.data + text.len)
            buf_add_char(&shown, '\n');
    }
    char *printable = text_printable(buf_bytes(&shown));
    buf_release(&shown);
    return printable;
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

static bool same_but_for_case(struct bytes a, struct bytes b)
{
    size_t at = 0;

    while (at < a.len && at < b.len &&
           tolower((unsigned char)a.data[at]) == tolower((unsigned char)b.data[at]))
        at++;
    return at == a.len && at == b.len;
}

/* For differences that the eye passes over. */
static const char *remark(const struct spot *wanted, const struct spot *got)
{
    if (bytes_start_with(got->rest, "\r\n"))
        return " (end lines with \\n, not \\r\\n)";
    if (got->rest.len && *got->rest.data == '\0')
        return " (\\x00 is the NUL that ends a string, and should not be printed)";
    if (same_without_space(wanted->line, got->line))
        return " (only the white space differs)";
    if (same_but_for_case(wanted->line, got->line))
        return " (capital letters matter)";
    return "";
}

static char *describe_spots(const struct spot *wanted, const struct spot *got)
{
    char *should = quote(wanted), *printed = quote(got), *sentence;
    size_t line = wanted->line_index + 1;

    if (got->rest.len == 0 && bytes_equal(wanted->rest, bytes_of("\n")) && wanted->line.len)
        sentence = xstrdup("the last line should end with a newline (\\n)");
    else if (wanted->rest.len == 0 && bytes_equal(got->rest, bytes_of("\n")) && got->line.len)
        sentence = xstrdup("the last line should not end with a newline (\\n)");
    else if (got->rest.len == 0 && (got->line.len == 0 || got->line_index < wanted->line_index))
        sentence = xasprintf("your output stops too soon: line %zu should be %s", line, should);
    else if (wanted->rest.len == 0 &&
             (wanted->line.len == 0 || wanted->line_index < got->line_index))
        sentence =
            xasprintf("your output should have ended, but line %zu goes on with %s%s",
                      got->line_index + 1, printed, *got->rest.data ? "" : remark(wanted, got));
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
    if (ended->rest.len == 0 && trim_end(bytes_slice(other->line, 0, other->column)).len)
        *ended = locate(text, text.data + trim_end(text).len);
}

char *compare_describe(const struct assignment *assignment, struct bytes expected,
                       struct bytes actual, struct finding *finding)
{
    struct difference at;

    expected = never_null(expected);
    actual = never_null(actual);
    if (same_under(assignment, expected, actual, &at))
        same_text(expected, actual, 0, &at);

    struct spot wanted = locate(expected, at.expected), got = locate(actual, at.actual);
    if (assignment->comparison == COMPARE_TOKENS) {
        step_back(&wanted, expected, &got);
        step_back(&got, actual, &wanted);
    }
    size_t first = wanted.line_index < got.line_index ? wanted.line_index : got.line_index;

    finding->lines_skipped = first < LINES_SHOWN / 2 ? 0 : first - LINES_BEFORE;
    finding->differing_line = wanted.line_index + 1;
    replace_string(&finding->expected, excerpt(expected, &wanted, finding->lines_skipped));
    replace_string(&finding->actual, excerpt(actual, &got, finding->lines_skipped));
    if (actual.len == 0)
        return xstrdup("your program printed nothing");
    return describe_spots(&wanted, &got);
}
