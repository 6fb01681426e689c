#include "assignment/compare/loose_flaws.h"

#include <math.h>
#include <stdlib.h>

#include "assignment/compare/shown.h"
#include "base/text.h"

enum { MOST_RIVALS = 16, MOST_CASES_READ = 256, LONGEST_COUNT = 10 };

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

        if (loose_usable(&its, text) < COMPARE_CONTAINS || is_among(rivals, text) ||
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

    for (struct text_piece start = {0}; loose_next_piece(rules, &actual, &start);
         passed += start.kind == PIECE_NUMBER) {
        struct variant one = {.is_right = true, .follows = passed == next};
        struct bytes to_find = expected, after = actual;
        struct text_piece wanted = {0}, got = start;

        for (size_t left = numbers; loose_next_piece(rules, &to_find, &wanted);
             loose_next_piece(rules, &after, &got)) {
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

    if (count_pieces(input, PIECE_NUMBER) == all.count + 1 && loose_next_number(&input, &given) &&
        number_read(given.text).value != (double)all.count)
        return false;
    for (size_t i = 0; i < all.count; i++)
        if ((i && !all.items[i].follows) || !loose_next_number(&input, &given) ||
            !loose_same_number(rules, given.text, all.items[i].number))
            return false;
    return all.count && !all.items[all.count - 1].is_right && !loose_next_number(&input, &given);
}

static bool tries_numbers(const struct text_rules *rules, const struct test_case *test,
                          struct bytes own, struct bytes actual)
{
    if (loose_usable(rules, own) != COMPARE_CONTAINS || !count_pieces(own, PIECE_NUMBER))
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

    if (!test->expected.may_hold_others &&
        loose_usable(rules, buf_bytes(&own)) >= COMPARE_CONTAINS) {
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
        if (rules->comparison == COMPARE_REGEX ? !loose_matches(rules, own, line, &part)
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

    if (!test->expected.may_hold_others && loose_usable(rules, own) >= COMPARE_CONTAINS &&
        is_in_passing(rules, own, opening) && !loose_holds(rules, own, later))
        find_rivals(rules, assignment, test, own, &rivals);

    bool is_early = rivals.count > 0;
    rivals_release(&rivals);
    buf_release(&answer);
    return is_early;
}
