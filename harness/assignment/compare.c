#include "assignment/compare.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400 }; /* "%f" of the largest double has 316 characters */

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
    while (text.len && isspace((unsigned char)*text.data))
        text = after(text, 1);
    return text;
}

/* A colon is a token of its own, so that a prompt needs no space after it. Empty at the end. */
static struct bytes take_token(struct bytes *rest)
{
    struct bytes text = skip_space(*rest);
    size_t len = 0;

    while (len < text.len && !isspace((unsigned char)text.data[len]) && text.data[len] != ':')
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
    return bytes_trim_end(line);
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

static enum match match_text(const struct assignment *assignment, struct bytes input,
                             struct bytes expected, struct bytes actual)
{
    struct difference at;

    if (bytes_equal(expected, actual) ||
        (assignment->tolerance > 0 && same_text(expected, actual, assignment->tolerance, &at)))
        return MATCH_EXACT;
    if (same_under(assignment, expected, actual, &at))
        return MATCH_SPACING;
    if (!same_answer(assignment->exercise, input, expected, actual))
        return MATCH_NONE;
    /* The answer is whole, so a space that is missing or extra in the text hides nothing. */
    if (assignment->comparison == COMPARE_TOKENS && bytes_equal_but_for_space(expected, actual))
        return MATCH_SPACING;
    return MATCH_ANSWER;
}

int compare_output(const struct assignment *assignment, const struct test_case *test,
                   size_t reading, const struct output *actual, struct comparison_result *result,
                   struct error *err)
{
    const struct exercise *exercise = assignment->exercise;
    struct bytes text = buf_bytes(&actual->text);

    (void)err;
    *result = (struct comparison_result){
        .match = match_text(assignment, buf_bytes(&test->input.text),
                            buf_bytes(&test->expected[reading].text), text),
        .credit = WHOLE_CREDIT};
    if (result->match == MATCH_NONE)
        result->credit = exercise->part_credit ? exercise->part_credit(test, reading, text) : 0;
    return 0;
}

struct difference compare_first_difference(const struct assignment *assignment,
                                           struct bytes expected, struct bytes actual)
{
    struct difference at;

    if (same_under(assignment, expected, actual, &at))
        same_text(expected, actual, 0, &at);
    return at;
}
