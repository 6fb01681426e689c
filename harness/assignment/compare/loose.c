#include "assignment/compare/loose.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#include "assignment/compare/pieces.h"
#include "assignment/compare/shown.h"
#include "base/text.h"

enum { LONGEST_QUOTE = 200, MOST_RIVALS = 16, MOST_CASES_READ = 256, LONGEST_COUNT = 10 };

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

/* If `part` is not NULL, it gets the text that matches. */
static bool matches(const struct text_rules *rules, struct bytes expected, struct bytes actual,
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

static bool next_number(struct bytes *rest, struct text_piece *piece)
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

/* 7 is 7.0. Long whole numbers differ in digits that a double does not hold. */
static bool same_number(const struct text_rules *rules, struct bytes a, struct bytes b)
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
    while (next_number(rest, piece)) {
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

    while (next_number(&expected, &wanted))
        if (!next_unglued(glue, actual, &rest, &got) || !same_number(rules, wanted.text, got.text))
            return false;
    return !next_unglued(glue, actual, &rest, &got);
}

static bool next_that_counts(const struct text_rules *rules, struct bytes *rest,
                             struct text_piece *piece)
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

    for (struct text_piece start = {0}; next_that_counts(rules, &rest, &start);) {
        struct bytes to_find = expected, after = rest;
        struct text_piece wanted = {0}, got = start;
        const char *end = NULL;

        while (next_that_counts(rules, &to_find, &wanted) &&
               same_under(rules, wanted.text, got.text)) {
            end = got.text.data + got.text.len;
            next_that_counts(rules, &after, &got);
        }
        if (wanted.kind != PIECE_NONE)
            furthest = wanted.text.data > furthest ? wanted.text.data : furthest;
        else if (!is_within_word(actual, start.text.data) && !is_within_word(actual, end))
            return NULL;
    }
    return furthest;
}

/* With nothing to look for, any output would do, so the next stricter comparison takes over. */
static enum comparison usable(const struct text_rules *rules, struct bytes expected)
{
    struct bytes rest = expected;

    if (rules->comparison == COMPARE_REGEX && bytes_trim(expected).len)
        return COMPARE_REGEX;
    if (rules->comparison == COMPARE_NUMBERS && next_number(&rest, &(struct text_piece){0}))
        return COMPARE_NUMBERS;
    return next_that_counts(rules, &expected, &(struct text_piece){0}) ? COMPARE_CONTAINS
                                                                       : COMPARE_TOKENS;
}

bool loose_holds(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    switch (usable(rules, expected)) {
    case COMPARE_NUMBERS:
        return same_numbers(rules, GLUE_NONE, expected, actual) ||
               same_numbers(rules, GLUE_AFTER_WORD, expected, actual) ||
               same_numbers(rules, GLUE_EITHER_SIDE, expected, actual);
    case COMPARE_CONTAINS:
        return !first_lacking(rules, expected, actual);
    case COMPARE_REGEX:
        return matches(rules, expected, actual, NULL);
    default:
        return same_under(rules, expected, actual);
    }
}

static char *list_numbers(struct bytes text)
{
    struct buf list = {0};

    for (struct text_piece piece = {0}; list.len <= LONGEST_QUOTE && next_number(&text, &piece);)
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
    enum comparison comparison = usable(rules, expected);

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

static struct buf answer_of(const struct assignment *assignment, const struct test_case *test)
{
    struct buf answer = {0};

    if (assignment_comparison_of(assignment, test) == COMPARE_REGEX)
        buf_add(&answer, buf_bytes(&test->expected.text));
    else
        shown_answer_of(assignment, test, &answer);
    return answer;
}

/* The answers that a right output of one case has no reason to hold. */
struct rivals {
    struct buf answers[MOST_RIVALS];
    struct text_rules rules[MOST_RIVALS];
    size_t count;
};

static bool is_among(const struct rivals *rivals, struct bytes answer)
{
    for (size_t i = 0; i < rivals->count; i++)
        if (bytes_equal(buf_bytes(&rivals->answers[i]), answer))
            return true;
    return false;
}

/* A program may echo its input, and two cases may look for two things in one output. */
static void find_rivals(const struct text_rules *rules, const struct assignment *assignment,
                        const struct test_case *test, struct bytes own, struct rivals *rivals)
{
    const struct suite *suite =
        assignment->left_out.count ? &assignment->left_out : &assignment->suite;
    char *given = strlist_join(&test->input.arguments, " ");

    append_printf(&given, "\n%s", buf_string(&test->input.text));
    for (size_t i = 0; i < suite->count && i < MOST_CASES_READ && rivals->count < MOST_RIVALS;
         i++) {
        const struct test_case *other = &suite->cases[i];
        struct text_rules its = *rules;

        its.comparison = assignment_comparison_of(assignment, other);
        if (!comparison_is_loose(its.comparison) || input_equal(&other->input, &test->input))
            continue;
        struct buf answer = answer_of(assignment, other);
        struct bytes text = buf_bytes(&answer);

        if (usable(&its, text) < COMPARE_CONTAINS || is_among(rivals, text) ||
            bytes_equal(text, own) || loose_holds(&its, text, own) ||
            loose_holds(&its, text, bytes_of(given))) {
            buf_release(&answer);
            continue;
        }
        rivals->rules[rivals->count] = its;
        rivals->answers[rivals->count++] = answer;
    }
    free(given);
}

static size_t count_pieces(struct bytes text, enum piece_kind kind)
{
    size_t count = 0;

    for (struct text_piece piece = {0}; piece_next(&text, &piece);)
        count += piece.kind == kind;
    return count;
}

/* The places where a text stands in the output, each with any number in place of its last. */
struct variants {
    struct variant {
        struct bytes number;
        bool is_right;
        bool follows; /* the one before, with no other number between them */
    } * items;
    size_t count;
};

static struct variants find_variants(const struct text_rules *rules, struct bytes expected,
                                     struct bytes actual)
{
    size_t numbers = count_pieces(expected, PIECE_NUMBER), passed = 0, next = SIZE_MAX;
    struct variants found = {0};

    for (struct text_piece start = {0}; next_that_counts(rules, &actual, &start);
         passed += start.kind == PIECE_NUMBER) {
        struct variant one = {.is_right = true, .follows = passed == next};
        struct bytes to_find = expected, after = actual;
        struct text_piece wanted = {0}, got = start;

        for (size_t left = numbers; next_that_counts(rules, &to_find, &wanted);
             next_that_counts(rules, &after, &got)) {
            one.is_right &= same_under(rules, wanted.text, got.text);
            if (wanted.kind == PIECE_NUMBER && --left == 0 && got.kind == PIECE_NUMBER)
                one.number = got.text;
            else if (!same_under(rules, wanted.text, got.text))
                break;
        }
        if (wanted.kind == PIECE_NONE) {
            *APPEND(found.items, found.count) = one;
            next = passed + numbers;
        }
    }
    return found;
}

static size_t times_in(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    struct variants all = find_variants(rules, expected, actual);
    size_t times = 0;

    for (size_t i = 0; i < all.count; i++)
        times += all.items[i].is_right;
    free(all.items);
    return times;
}

/* Whether the right number is only ever in the midst of a long count by ones. */
static bool counts_past(struct variants all)
{
    for (size_t from = 0, to = 1; from < all.count; from = to++) {
        while (to < all.count && all.items[to].follows &&
               fabs(number_read(all.items[to].number).value -
                    number_read(all.items[to - 1].number).value) == 1)
            to++;
        for (size_t i = from; i < to; i++)
            if (all.items[i].is_right && (to - from <= LONGEST_COUNT || i == from || i == to - 1))
                return false;
    }
    return all.count > 0;
}

/* Whether they are the input's numbers, but for any that says how many follow, and end wrong. */
static bool offers_each(const struct text_rules *rules, struct variants all, struct bytes input)
{
    struct text_piece given = {0};

    if (count_pieces(input, PIECE_NUMBER) == all.count + 1 && next_number(&input, &given) &&
        number_read(given.text).value != (double)all.count)
        return false;
    for (size_t i = 0; i < all.count; i++)
        if ((i && !all.items[i].follows) || !next_number(&input, &given) ||
            !same_number(rules, given.text, all.items[i].number))
            return false;
    return all.count && !all.items[all.count - 1].is_right && !next_number(&input, &given);
}

static bool tries_numbers(const struct text_rules *rules, const struct test_case *test,
                          struct bytes own, struct bytes actual)
{
    if (usable(rules, own) != COMPARE_CONTAINS || !count_pieces(own, PIECE_NUMBER))
        return false;

    struct variants all = find_variants(rules, own, actual);
    bool tries = counts_past(all) || (count_pieces(own, PIECE_WORD) &&
                                      offers_each(rules, all, buf_bytes(&test->input.text)));
    free(all.items);
    return tries;
}

static void rivals_release(struct rivals *rivals)
{
    while (rivals->count)
        buf_release(&rivals->answers[--rivals->count]);
}

static enum loose_flaw flaw_among(const struct text_rules *rules, const struct rivals *rivals,
                                  struct bytes own, struct bytes actual)
{
    size_t held = 0;
    bool has_longer = false; /* as "not prime" is for "prime" */

    for (size_t i = 0; i < rivals->count; i++) {
        struct bytes answer = buf_bytes(&rivals->answers[i]);

        if (!loose_holds(&rivals->rules[i], answer, actual))
            continue;
        held++;
        if (!loose_holds(rules, own, answer))
            continue;
        has_longer = true;
        if (rules->comparison != COMPARE_REGEX &&
            times_in(rules, own, actual) == times_in(rules, answer, actual))
            return FLAW_PART_OF_LONGER;
    }
    return has_longer || 2 * held > rivals->count ? FLAW_HEDGES : FLAW_NONE;
}

enum loose_flaw loose_flaw_in(const struct text_rules *rules, const struct assignment *assignment,
                              const struct test_case *test, struct bytes actual)
{
    struct buf own = answer_of(assignment, test);
    struct rivals rivals = {0};
    enum loose_flaw flaw = FLAW_NONE;

    if (!test->expected.may_hold_others && usable(rules, buf_bytes(&own)) >= COMPARE_CONTAINS) {
        find_rivals(rules, assignment, test, buf_bytes(&own), &rivals);
        flaw = flaw_among(rules, &rivals, buf_bytes(&own), actual);
        if (flaw == FLAW_NONE && tries_numbers(rules, test, buf_bytes(&own), actual))
            flaw = FLAW_HEDGES;
    }
    rivals_release(&rivals);
    buf_release(&own);
    return flaw;
}

/* Whether the text is never most of the words of a line, though some line has it. */
static bool is_in_passing(const struct text_rules *rules, struct bytes own, struct bytes text)
{
    bool found = false;

    for (struct bytes line, part = own; bytes_next_line(&text, &line);) {
        if (rules->comparison == COMPARE_REGEX ? !matches(rules, own, line, &part)
                                               : !loose_holds(rules, own, line))
            continue;
        if (2 * count_pieces(part, PIECE_WORD) > count_pieces(line, PIECE_WORD))
            return false;
        found = true;
    }
    return found;
}

bool loose_is_early(const struct text_rules *rules, const struct assignment *assignment,
                    const struct test_case *test, struct bytes opening, struct bytes later)
{
    struct buf answer = answer_of(assignment, test);
    struct bytes own = buf_bytes(&answer);
    struct rivals rivals = {0};

    if (!test->expected.may_hold_others && usable(rules, own) >= COMPARE_CONTAINS &&
        is_in_passing(rules, own, opening) && !loose_holds(rules, own, later))
        find_rivals(rules, assignment, test, own, &rivals);

    bool is_early = rivals.count > 0;
    rivals_release(&rivals);
    buf_release(&answer);
    return is_early;
}
