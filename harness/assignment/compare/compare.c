#include "assignment/compare/compare.h"

#include <stdlib.h>

#include "assignment/compare/checker.h"
#include "assignment/compare/loose_flaws.h"
#include "assignment/compare/prompts.h"
#include "assignment/compare/unprompted.h"
#include "model/unit_case.h"

struct pair {
    const struct assignment *assignment;
    const struct input *input;
    struct bytes expected;
    const struct output *actual;
    struct unprompted bare;
    struct text_rules rules; /* of this case */
};

static struct text_rules rules_of(const struct assignment *assignment)
{
    return (struct text_rules){.comparison = assignment->comparison,
                               .any_punctuation = assignment->ignore_punctuation,
                               .layout = assignment->shown.layout,
                               .any_case = assignment->ignore_case,
                               .any_encoding = !assignment->verbatim,
                               .tolerance = assignment->tolerance};
}

static struct text_rules rules_of_case(const struct assignment *assignment,
                                       const struct test_case *test)
{
    struct text_rules rules = rules_of(assignment);

    rules.comparison = assignment_comparison_of(assignment, test);
    if (comparison_is_loose(rules.comparison))
        rules.layout = LAYOUT_FREE;
    return rules;
}

/* Whether one of the words whose capitals differ came from the input, and is no label. */
static bool recases_input(const struct pair *pair, struct bytes expected, struct bytes actual)
{
    struct answers given = {0};
    bool found = false;

    answers_add_given_at_start(&given, pair->input);
    answers_add_copies(&given, buf_bytes(&pair->input->text));
    answers_sort(&given);
    for (struct text_piece wanted = {0}, got = {0};
         !found && piece_next(&expected, &wanted) && piece_next(&actual, &got);)
        found = wanted.kind == PIECE_WORD && answers_have(&given, wanted) &&
                !same_under(&(struct text_rules){.any_encoding = true}, wanted.text, got.text) &&
                !answers_have_label(&pair->assignment->answers, wanted);
    answers_release(&given);
    return found;
}

static bool agree(const struct text_rules *rules, const struct pair *pair, struct bytes expected,
                  struct bytes actual)
{
    return same_under(rules, expected, actual) &&
           (!rules->any_case || pair->assignment->ignore_case ||
            !recases_input(pair, expected, actual));
}

static bool is_right(const struct text_rules *rules, const struct pair *pair, bool any_prompts)
{
    bool found = agree(rules, pair, pair->expected, buf_bytes(&pair->actual->text));

    for (size_t i = 0; !found && any_prompts && i < pair->bare.count; i++)
        found = agree(rules, pair, buf_bytes(&pair->bare.ways[i].expected),
                      buf_bytes(&pair->bare.ways[i].actual));
    return found;
}

/* Appends the output with `space` in place of the spaces before each read. */
static void respace(const struct output *output, const char *space, struct buf *out)
{
    size_t done = 0;

    for (size_t i = 0; i < output->read_count; i++) {
        struct bytes text = prompts_text_before(output, i);

        done += text.len;
        buf_add(out, bytes_trim_end(text));
        buf_add_string(out, bytes_trim(text).len ? space : text.len ? " " : "");
    }
    buf_add(out, bytes_slice(buf_bytes(&output->text), done, SIZE_MAX));
}

/* What follows a read is typed on a new line, so the space after a prompt cannot be seen. */
static bool same_but_for_prompt_spaces(const struct text_rules *rules, const struct pair *pair)
{
    static const char *const spaces[] = {"", " "};
    struct text_rules loose = *rules;
    bool found = false;

    loose.any_spacing = true;
    if (rules->comparison != COMPARE_TOKENS || rules->layout >= LAYOUT_LINES ||
        !is_right(&loose, pair, false))
        return false;
    loose = *rules;
    loose.layout = LAYOUT_FREE;
    for (size_t i = 0; !found && i < COUNT_OF(spaces); i++) {
        struct buf actual = {0};

        respace(pair->actual, spaces[i], &actual);
        found = same_under(&loose, pair->expected, buf_bytes(&actual));
        buf_release(&actual);
    }
    return found;
}

static enum match match_by_exercise(const struct pair *pair)
{
    const struct exercise *exercise = pair->assignment->exercise;
    struct bytes input = buf_bytes(&pair->input->text), actual = buf_bytes(&pair->actual->text);
    struct buf wanted = {0}, got = {0};
    bool same_answer = exercise->find_answer(input, actual, &got) &&
                       exercise->find_answer(input, pair->expected, &wanted) &&
                       bytes_equal(buf_bytes(&wanted), buf_bytes(&got));

    buf_release(&wanted);
    buf_release(&got);
    if (!same_answer)
        return MATCH_NONE;
    /* The answer is whole, so a space that is missing or extra in the text hides nothing. */
    if (pair->rules.comparison == COMPARE_TOKENS &&
        bytes_equal_but_for_space(pair->expected, actual))
        return MATCH_SPACING;
    return MATCH_ANSWER;
}

/* Finds the least that must be forgiven, so that the student is told only of that. */
static enum match match_as_wrong_text(const struct pair *pair, struct comparison_result *result)
{
    const struct assignment *assignment = pair->assignment;
    struct text_rules rules = pair->rules;
    bool capitals_may_differ = !assignment->ignore_case && !assignment->shown.capitals;

    rules.any_spacing = true;
    for (int in_prompts = 0; in_prompts <= !assignment->ignore_prompts; in_prompts++) {
        for (int in_case = 0; in_case <= capitals_may_differ; in_case++) {
            rules.any_case = in_case || assignment->ignore_case;
            if (is_right(&rules, pair, in_prompts || assignment->ignore_prompts)) {
                result->in_case = in_case;
                result->in_prompts = in_prompts;
                return MATCH_ANSWER;
            }
        }
    }
    return MATCH_NONE;
}

static enum match match_text(const struct pair *pair, struct comparison_result *result)
{
    const struct assignment *assignment = pair->assignment;
    struct text_rules rules = pair->rules, exact = rules;

    exact.comparison = COMPARE_EXACT;
    exact.layout = LAYOUT_FREE;
    if (is_right(&exact, pair, assignment->ignore_prompts))
        return MATCH_EXACT;
    if (is_right(&rules, pair, assignment->ignore_prompts) ||
        same_but_for_prompt_spaces(&rules, pair))
        return MATCH_SPACING;
    return assignment_finds_answers(assignment) ? match_by_exercise(pair)
                                                : match_as_wrong_text(pair, result);
}

static void fail_for(struct comparison_result *result, enum output_part part, char *message)
{
    *result = (struct comparison_result){.match = MATCH_NONE, .part = part, .message = message};
}

/* Where it is in doubt what is a prompt, the output is right if the checker accepts either way. */
static int ask_checker(const struct assignment *assignment, const struct test_case *test,
                       const struct output *actual, struct comparison_result *result,
                       struct error *err)
{
    struct unprompted bare = {0};
    struct bytes texts[] = {buf_bytes(&actual->text), buf_bytes(&actual->text)};
    char *message, *second_message = NULL;
    struct error second_err;

    if (assignment->ignore_prompts)
        unprompted_make(assignment, &test->input, &test->expected, actual, &bare);
    if (bare.count) {
        texts[0] = buf_bytes(&bare.ways[0].actual);
        texts[1] = buf_bytes(&bare.ways[bare.count - 1].actual);
    }

    int status = checker_run(assignment, test, actual, texts[0], &message, err);
    if ((status < 0 || message) && !bytes_equal(texts[0], texts[1]) &&
        checker_run(assignment, test, actual, texts[1], &second_message, &second_err) == 0 &&
        !second_message) {
        replace_string(&message, NULL);
        status = 0;
    }
    if (status < 0 || message)
        fail_for(result, PART_CHECKER, message);
    free(second_message);
    unprompted_release(&bare);
    return status;
}

/* Whether the output could be right, if the expected outputs start with a prompt. */
static bool lacks_opening(const struct pair *pair)
{
    const char *opening = pair->assignment->shown.opening;
    struct bytes actual =
        buf_bytes(pair->bare.count ? &pair->bare.ways[0].actual : &pair->actual->text);
    struct bytes expected = pair->expected;
    struct text_piece wanted = {0}, got = {0};

    if (!opening || bytes_find(actual, opening) ||
        !bytes_equal(piece_last(expected).text, piece_last(actual).text))
        return false;
    piece_next(&actual, &got);
    while (got.kind != PIECE_NONE && piece_next(&expected, &wanted))
        if (bytes_equal(wanted.text, got.text))
            piece_next(&actual, &got);
    return got.kind == PIECE_NONE;
}

/* What was printed before the program had any of its input. The rest goes to `later`, without the
 * repeats of that prompt. */
static struct bytes split_opening(const struct pair *pair, struct buf *later)
{
    const struct input *input = pair->input;
    const struct output *output = pair->actual;
    struct bytes opening = bytes_of(""), rest;

    if (output->read_count && bytes_trim(buf_bytes(&input->text)).len && !input->arguments.count &&
        !input->files.count)
        opening = prompts_text_before(output, 0);
    rest = opening;

    struct bytes line = bytes_trim(prompts_take_last_line(&rest));
    size_t done = opening.len;
    for (size_t i = 1; line.len && i < output->read_count; i++) {
        rest = prompts_text_before(output, i);
        done += rest.len;
        rest = bytes_trim_end(rest);
        if (rest.len >= line.len &&
            bytes_equal(bytes_slice(rest, rest.len - line.len, SIZE_MAX), line))
            rest.len -= line.len;
        buf_add(later, rest);
        buf_add_char(later, '\n');
    }
    buf_add(later, bytes_slice(buf_bytes(&output->text), done, SIZE_MAX));
    return opening;
}

/* The answer may be found with the prompts or without them. */
static void compare_loosely(const struct pair *pair, const struct test_case *test,
                            struct comparison_result *result)
{
    static const char *const messages[] = {
        [FLAW_PART_OF_LONGER] = "the output has the expected text only as part of a longer answer, "
                                "which is right for other inputs",
        [FLAW_HEDGES] = "the output has the answer, but it also has what other inputs should give; "
                        "print only the answer to this one",
        [FLAW_EARLY] = "the output has the expected text only in what it prints before it reads "
                       "the input; print the answer after that"};
    const struct text_rules *rules = &pair->rules;
    struct buf later = {0};
    struct bytes opening = split_opening(pair, &later);
    struct bytes expected = pair->expected, actual = buf_bytes(&pair->actual->text);
    enum loose_flaw flaw = FLAW_NONE;
    bool found = false;
    /* An answer that is only in the opening is judged with all the rest of it. */
    size_t ways = opening.len && loose_holds(rules, expected, opening) &&
                          !loose_holds(rules, expected, buf_bytes(&later))
                      ? 0
                      : pair->bare.count;

    if (loose_is_early(rules, pair->assignment, test, opening, buf_bytes(&later)))
        flaw = FLAW_EARLY;
    for (size_t left = ways + 1; flaw != FLAW_EARLY && !found && left-- > 0;) {
        if (left < ways) {
            actual = buf_bytes(&pair->bare.ways[left].actual);
            if (rules->comparison != COMPARE_REGEX)
                expected = buf_bytes(&pair->bare.ways[left].expected);
        }
        if (loose_holds(rules, expected, actual)) {
            flaw = loose_flaw_in(rules, pair->assignment, test, actual);
            found = flaw == FLAW_NONE;
        }
    }
    /* A menu of the answers looks like no prompt. */
    if (flaw == FLAW_HEDGES && opening.len && loose_holds(rules, expected, buf_bytes(&later))) {
        flaw = loose_flaw_in(rules, pair->assignment, test, buf_bytes(&later));
        found = flaw == FLAW_NONE;
    }
    buf_release(&later);
    if (found)
        return;
    fail_for(result, PART_CHECKER,
             flaw ? xstrdup(messages[flaw]) : loose_describe(rules, expected, actual));
    result->hedges = flaw >= FLAW_HEDGES;
}

static void compare_text(const struct assignment *assignment, const struct test_case *test,
                         const struct output *actual, struct comparison_result *result)
{
    const struct output *expected = &test->expected;
    struct pair pair = {assignment, &test->input, buf_bytes(&expected->text), .actual = actual,
                        .rules = rules_of_case(assignment, test)};

    if (pair.rules.comparison != COMPARE_REGEX &&
        bytes_equal(pair.expected, buf_bytes(&actual->text)))
        return;
    unprompted_make(assignment, &test->input, expected, actual, &pair.bare);
    if (comparison_is_loose(pair.rules.comparison)) {
        compare_loosely(&pair, test, result);
    } else if ((result->match = match_text(&pair, result)) == MATCH_NONE) {
        result->lacks_opening = lacks_opening(&pair);
        result->credit = assignment->exercise->part_credit(test, buf_bytes(&actual->text));
    }
    unprompted_release(&pair.bare);
}

int compare_output(const struct assignment *assignment, const struct test_case *test,
                   const struct output *actual, struct comparison_result *result, struct error *err)
{
    const struct output *expected = &test->expected;
    struct text_rules rules = rules_of_case(assignment, test);

    *result = (struct comparison_result){.match = MATCH_EXACT, .credit = WHOLE_CREDIT};
    if (is_unit_case(test)) {
        char *message = unit_case_failure(test, actual);

        if (message)
            fail_for(result, PART_TEST, message);
        return 0;
    }
    if (!expected->any_text && assignment->checker.count) {
        if (ask_checker(assignment, test, actual, result, err) < 0)
            return -1;
    } else if (!expected->any_text) {
        compare_text(assignment, test, actual, result);
    }
    rules.layout = LAYOUT_FREE; /* what the suite shows is about stdout */
    if (result->match == MATCH_NONE)
        return 0;

    enum output_part part;
    char *message = other_parts_compare(&rules, test, actual, &part);
    if (message)
        fail_for(result, part, message);
    return 0;
}

int compare_readings(const struct assignment *assignment, const struct test_case *test,
                     const struct output *actual, struct comparison_result *own,
                     struct comparison_result *other, struct error *err)
{
    struct test_case swapped = *test;

    test_case_swap_answers(&swapped);
    *other = (struct comparison_result){0};
    if (compare_output(assignment, test, actual, own, err) < 0)
        return -1;
    return assignment->accepts_either ? compare_output(assignment, &swapped, actual, other, err)
                                      : 0;
}

int compare_matches(const struct assignment *assignment, const struct test_case *test,
                    const struct output *actual, struct matches *matches, struct error *err)
{
    struct comparison_result own, other;
    int result = compare_readings(assignment, test, actual, &own, &other, err);

    *matches = (struct matches){own.match, other.match};
    free(own.message);
    free(other.message);
    return result;
}

/* How much of the expected text lies beyond the first difference. */
static size_t left_unmatched(const struct assignment *assignment, struct bytes expected,
                             struct bytes actual)
{
    struct text_rules rules = rules_of(assignment);
    struct difference at;

    rules.any_spacing = rules.any_case = true;
    if (same_text(&rules, expected, actual, &at))
        return 0;
    return 1 + piece_count(bytes_slice(expected, (size_t)(at.expected - expected.data), SIZE_MAX));
}

/* Pieces that an answer could have weigh the most. */
static size_t weight_of(const struct answers *answers, struct bytes text)
{
    enum { KNOWN = 8 };
    size_t weight = 0;

    for (struct text_piece piece = {0}; piece_next(&text, &piece);)
        weight += answers_have(answers, piece) ? KNOWN : 1;
    return weight;
}

static size_t length_apart(const struct assignment *assignment, const struct text_pair *way)
{
    size_t wanted = weight_of(&assignment->answers, buf_bytes(&way->expected));
    size_t got = weight_of(&assignment->answers, buf_bytes(&way->actual));

    return wanted > got ? wanted - got : got - wanted;
}

/* The way that stays right for longest, and then the one that is nearest in length, is the least
 * likely to have lost an answer or kept a prompt. */
void compare_texts_to_show(const struct assignment *assignment, const struct test_case *test,
                           const struct output *actual, struct buf *expected_text,
                           struct buf *actual_text)
{
    struct bytes expected = buf_bytes(&test->expected.text);
    struct bytes printed = buf_bytes(&actual->text);
    struct unprompted bare = {0};
    size_t least_left = SIZE_MAX, least_apart = SIZE_MAX;

    if (assignment->ignore_prompts)
        unprompted_make(assignment, &test->input, &test->expected, actual, &bare);
    for (const struct text_pair *way = bare.ways; way < bare.ways + bare.count; way++) {
        size_t left =
            left_unmatched(assignment, buf_bytes(&way->expected), buf_bytes(&way->actual));
        size_t apart = length_apart(assignment, way);

        if (left > least_left || (left == least_left && apart >= least_apart))
            continue;
        least_left = left;
        least_apart = apart;
        expected = buf_bytes(&way->expected);
        printed = buf_bytes(&way->actual);
    }
    if (bare.count &&
        left_unmatched(assignment, expected, buf_bytes(&actual->text)) + 1 < least_left)
        printed = buf_bytes(&actual->text);
    buf_add(expected_text, expected);
    buf_add(actual_text, printed);
    unprompted_release(&bare);
}

struct difference compare_first_difference(const struct assignment *assignment,
                                           struct bytes expected, struct bytes actual)
{
    struct text_rules rules = rules_of(assignment);
    struct difference at;

    if (same_text(&rules, expected, actual, &at))
        same_text(&(struct text_rules){.comparison = COMPARE_EXACT}, expected, actual, &at);
    return at;
}
