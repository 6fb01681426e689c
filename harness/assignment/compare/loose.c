#include "assignment/compare/loose.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

enum { LONGEST_QUOTE = 200 };

bool comparison_is_loose(enum comparison comparison)
{
    return comparison >= COMPARE_NUMBERS;
}

/* The newline that ends the file is no part of the expression. */
static int compile(struct bytes expected, int flags, regex_t *regex)
{
    while (bytes_end_with(expected, "\n"))
        expected.len--;

    char *pattern = xstrndup(expected.data, expected.len);
    int status = regcomp(regex, pattern, REG_EXTENDED | REG_NEWLINE | flags);
    free(pattern);
    return status;
}

/* The C library would take \d for a plain d, and so fail right programs. */
static const char *foreign_escape(struct bytes pattern)
{
    for (size_t at = 0; at + 1 < pattern.len; at++)
        if (pattern.data[at] == '\\' && strchr("dDnrt", pattern.data[++at]))
            return pattern.data + at - 1;
    return NULL;
}

int loose_check(const struct assignment *assignment, const struct test_case *test,
                struct error *err)
{
    const struct buf *texts[] = {&test->expected.text, &test->expected.errors};

    if (assignment_comparison_of(assignment, test) != COMPARE_REGEX)
        return 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *escape = foreign_escape(buf_bytes(texts[i]));
        char why[LONGEST_QUOTE];
        regex_t regex;
        int status = compile(buf_bytes(texts[i]), REG_NOSUB, &regex);

        if (status == 0)
            regfree(&regex);
        if (status == 0 && !escape)
            continue;
        if (status != 0)
            regerror(status, &regex, why, sizeof why);
        else
            snprintf(why, sizeof why, "it has no %.2s; write [0-9], [[:space:]] or the like",
                     escape);
        return fail_input(err, "the case '%s' expects no POSIX extended regular expression: %s",
                          test->name, why);
    }
    return 0;
}

bool loose_matches(const struct text_rules *rules, struct bytes expected, struct bytes actual,
                   struct bytes *part)
{
    regex_t regex;
    regmatch_t at = {0, (regoff_t)actual.len};

    if (compile(expected, (part ? 0 : REG_NOSUB) | (rules->any_case ? REG_ICASE : 0), &regex) != 0)
        return false;
    bool found = regexec(&regex, actual.data, 1, &at, REG_STARTEND) == 0;
    regfree(&regex);
    if (found && part)
        *part = bytes_slice(actual, (size_t)at.rm_so, (size_t)(at.rm_eo - at.rm_so));
    return found;
}

bool loose_next_number(struct bytes *rest, struct text_piece *piece)
{
    while (piece_next(rest, piece))
        if (piece->kind == PIECE_NUMBER)
            return true;
    return false;
}

static struct bytes digits_of(struct bytes number)
{
    while (number.len && strchr("+-0", *number.data))
        number = bytes_slice(number, 1, SIZE_MAX);
    return number;
}

bool loose_same_number(const struct text_rules *rules, struct bytes a, struct bytes b)
{
    struct number wanted = number_read(a), got = number_read(b);

    if (same_under(rules, a, b))
        return true;
    return wanted.len && got.len && isfinite(wanted.value) && wanted.value == got.value &&
           (!wanted.whole || !got.whole || bytes_equal(digits_of(a), digits_of(b)));
}

/* Which digits are taken for part of a word: none, those of "num1", or those of "2nd" too. */
enum glue { GLUE_NONE, GLUE_AFTER_WORD, GLUE_EITHER_SIDE };

static bool next_unglued(enum glue glue, struct bytes text, struct bytes *rest,
                         struct text_piece *piece)
{
    while (loose_next_number(rest, piece)) {
        const char *at = piece->text.data;
        bool ends_word = at > text.data && isdigit((unsigned char)*at) &&
                         (text_is_letter(at[-1]) || at[-1] == '_');
        bool starts_word = rest->len && text_is_letter(*rest->data);

        if (!(ends_word && glue >= GLUE_AFTER_WORD) && !(starts_word && glue == GLUE_EITHER_SIDE))
            return true;
    }
    return false;
}

static bool same_numbers(const struct text_rules *rules, enum glue glue, struct bytes expected,
                         struct bytes actual)
{
    struct text_piece wanted = {0}, got = {0};
    struct bytes rest = actual;

    while (loose_next_number(&expected, &wanted))
        if (!next_unglued(glue, actual, &rest, &got) ||
            !loose_same_number(rules, wanted.text, got.text))
            return false;
    return !next_unglued(glue, actual, &rest, &got);
}

bool loose_next_piece(const struct text_rules *rules, struct bytes *rest, struct text_piece *piece)
{
    while (piece_next(rest, piece))
        if (piece->kind != PIECE_SYMBOL || !rules->any_punctuation)
            return true;
    return false;
}

/* Whether a word or a number runs on across this place, as in "x1" or "15cm". */
static bool is_within_word(struct bytes text, const char *at)
{
    return at > text.data && at < text.data + text.len && isalnum((unsigned char)at[-1]) &&
           isalnum((unsigned char)*at);
}

/* NULL if the output has it all. Else the first piece of `expected` that the best try lacks. */
static const char *first_lacking(const struct text_rules *rules, struct bytes expected,
                                 struct bytes actual)
{
    struct bytes rest = actual;
    const char *furthest = bytes_trim(expected).data;

    for (struct text_piece start = {0}; loose_next_piece(rules, &rest, &start);) {
        struct bytes to_find = expected, after = rest;
        struct text_piece wanted = {0}, got = start;
        const char *end = NULL;

        while (loose_next_piece(rules, &to_find, &wanted) &&
               same_under(rules, wanted.text, got.text)) {
            end = got.text.data + got.text.len;
            loose_next_piece(rules, &after, &got);
        }
        if (wanted.kind != PIECE_NONE)
            furthest = wanted.text.data > furthest ? wanted.text.data : furthest;
        else if (!is_within_word(actual, start.text.data) && !is_within_word(actual, end))
            return NULL;
    }
    return furthest;
}

enum comparison loose_usable(const struct text_rules *rules, struct bytes expected)
{
    struct bytes rest = expected;

    if (rules->comparison == COMPARE_REGEX && bytes_trim(expected).len)
        return COMPARE_REGEX;
    if (rules->comparison == COMPARE_NUMBERS && loose_next_number(&rest, &(struct text_piece){0}))
        return COMPARE_NUMBERS;
    return loose_next_piece(rules, &expected, &(struct text_piece){0}) ? COMPARE_CONTAINS
                                                                       : COMPARE_TOKENS;
}

bool loose_holds(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    switch (loose_usable(rules, expected)) {
    case COMPARE_NUMBERS:
        return same_numbers(rules, GLUE_NONE, expected, actual) ||
               same_numbers(rules, GLUE_AFTER_WORD, expected, actual) ||
               same_numbers(rules, GLUE_EITHER_SIDE, expected, actual);
    case COMPARE_CONTAINS:
        return !first_lacking(rules, expected, actual);
    case COMPARE_REGEX:
        return loose_matches(rules, expected, actual, NULL);
    default:
        return same_under(rules, expected, actual);
    }
}

static char *list_numbers(struct bytes text)
{
    struct buf list = {0};

    for (struct text_piece piece = {0};
         list.len <= LONGEST_QUOTE && loose_next_number(&text, &piece);)
        buf_printf(&list, "%s%.*s", list.len ? " " : "", (int)piece.text.len, piece.text.data);

    char *shown =
        text_printable_line(list.len ? buf_bytes(&list) : bytes_of("none"), LONGEST_QUOTE);
    buf_release(&list);
    return shown;
}

/* A long text is quoted only at the line where the output leaves it. */
static char *describe_lack(const struct text_rules *rules, struct bytes expected,
                           struct bytes actual)
{
    struct bytes text = bytes_trim(expected);
    size_t number = bytes_line_number(text, first_lacking(rules, expected, actual));
    char *line = text_printable_line(bytes_trim(bytes_line(text, number)), LONGEST_QUOTE);
    struct bytes earlier =
        bytes_trim(bytes_slice(text, 0, (size_t)(bytes_line(text, number).data - text.data)));
    char *before = text_printable_line(
        bytes_line(earlier, bytes_line_number(earlier, earlier.data + earlier.len)), LONGEST_QUOTE);

    if (number > 1)
        replace_printf(&line, "the output should have \"%s\" next after \"%s\"", line, before);
    else
        replace_printf(&line, "the output should have \"%s\" in it, as whole words", line);
    free(before);
    return line;
}

char *loose_describe(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    enum comparison comparison = loose_usable(rules, expected);

    if (comparison == COMPARE_CONTAINS)
        return describe_lack(rules, expected, actual);

    char *text = comparison == COMPARE_NUMBERS
                     ? list_numbers(expected)
                     : text_printable_line(bytes_trim(expected), LONGEST_QUOTE);
    char *printed = list_numbers(actual);
    if (comparison == COMPARE_NUMBERS)
        replace_printf(&text, "the numbers in the output should be %s, but it has %s", text,
                       printed);
    else if (comparison == COMPARE_REGEX)
        replace_printf(&text, "the output should match the regular expression %s", text);
    else
        replace_printf(&text, "the output should be just \"%s\"", text);
    free(printed);
    return text;
}
