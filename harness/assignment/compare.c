#include "assignment/compare.h"

#include <stdlib.h>

#include "assignment/checker.h"
#include "assignment/prompts.h"
#include "assignment/same_files.h"
#include "model/check_case.h"

struct pair {
    const struct assignment *assignment;
    const struct input *input;
    struct bytes expected;
    const struct output *actual;
};

static struct text_rules rules_of(const struct assignment *assignment)
{
    return (struct text_rules){.comparison = assignment->comparison,
                               .any_case = assignment->ignore_case,
                               .any_encoding = !assignment->verbatim,
                               .tolerance = assignment->tolerance};
}

static bool same(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    struct difference at;

    return same_text(rules, expected, actual, &at);
}

/* Either side may keep its prompts: a label can be printed before the read, or after it. */
static bool same_but_for_prompts(const struct text_rules *rules, const struct pair *pair)
{
    struct buf bare = {0}, actual = {0};
    bool found = false;

    prompts_remove_listed(&pair->assignment->prompts, pair->expected, &bare);

    struct bytes texts[] = {buf_bytes(&bare), pair->expected};
    for (size_t i = 0; !found && i < (bare.len == pair->expected.len ? 1 : 2); i++) {
        struct bytes kept[] = {bytes_of(""), texts[i]};

        for (size_t k = 0; !found && k < COUNT_OF(kept); k++) {
            buf_release(&actual);
            prompts_remove_printed(pair->input, pair->actual, kept[k], &actual);
            found = same(rules, texts[i], buf_bytes(&actual));
        }
    }
    buf_release(&actual);
    buf_release(&bare);
    return found;
}

static bool is_right(const struct text_rules *rules, const struct pair *pair, bool any_prompts)
{
    return same(rules, pair->expected, buf_bytes(&pair->actual->text)) ||
           (any_prompts && same_but_for_prompts(rules, pair));
}

/* What follows a prompt is typed on a new line, so the space after one cannot be seen. */
static bool same_but_for_prompt_spaces(const struct text_rules *rules, const struct pair *pair)
{
    static const char *const spaces[] = {"", " "};
    bool found = false;

    for (size_t i = 0; !found && rules->comparison == COMPARE_TOKENS && i < COUNT_OF(spaces); i++) {
        struct buf actual = {0};

        prompts_respace(pair->actual, spaces[i], &actual);
        found = same(rules, pair->expected, buf_bytes(&actual));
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
    if (pair->assignment->comparison == COMPARE_TOKENS &&
        bytes_equal_but_for_space(pair->expected, actual))
        return MATCH_SPACING;
    return MATCH_ANSWER;
}

/* Finds the least that must be forgiven, so that the student is told only of that. */
static enum match match_as_wrong_text(const struct pair *pair, struct comparison_result *result)
{
    const struct assignment *assignment = pair->assignment;
    struct text_rules rules = rules_of(assignment);

    if (assignment->comparison != COMPARE_TOKENS && text_is_drawing(pair->expected))
        rules.comparison = COMPARE_LINES;
    else
        rules.any_spacing = true;
    for (int in_prompts = 0; in_prompts <= !assignment->ignore_prompts; in_prompts++) {
        for (int in_case = 0; in_case <= !assignment->ignore_case; in_case++) {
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
    struct text_rules rules = rules_of(assignment), exact = rules;

    exact.comparison = COMPARE_EXACT;
    if (bytes_equal(pair->expected, buf_bytes(&pair->actual->text)) ||
        is_right(&exact, pair, assignment->ignore_prompts))
        return MATCH_EXACT;
    if (is_right(&rules, pair, assignment->ignore_prompts) ||
        same_but_for_prompt_spaces(&rules, pair))
        return MATCH_SPACING;
    return assignment->exercise->find_answer ? match_by_exercise(pair)
                                             : match_as_wrong_text(pair, result);
}

static void fail_for(struct comparison_result *result, enum output_part part, char *message)
{
    *result = (struct comparison_result){.match = MATCH_NONE, .part = part, .message = message};
}

static int ask_checker(const struct assignment *assignment, const struct test_case *test,
                       const struct output *actual, struct comparison_result *result,
                       struct error *err)
{
    struct buf bare = {0};
    char *message;

    if (assignment->ignore_prompts)
        prompts_remove_printed(&test->input, actual, bytes_of(""), &bare);

    int status =
        checker_run(assignment, test, actual,
                    buf_bytes(assignment->ignore_prompts ? &bare : &actual->text), &message, err);
    if (status < 0 || message)
        fail_for(result, PART_CHECKER, message);
    buf_release(&bare);
    return status;
}

static void compare_files_and_status(const struct input *input, const struct output *expected,
                                     const struct output *actual, struct comparison_result *result)
{
    char *message;

    if (first_wrong_file(input, &expected->files, &actual->files, &message))
        fail_for(result, PART_FILE, message);
    else if (expected->checks_status && actual->status != expected->status)
        fail_for(result, PART_STATUS,
                 xasprintf("the exit status should be %d, but it is %d", expected->status,
                           actual->status));
}

int compare_output(const struct assignment *assignment, const struct test_case *test,
                   size_t reading, const struct output *actual, struct comparison_result *result,
                   struct error *err)
{
    const struct exercise *exercise = assignment->exercise;
    const struct output *expected = &test->expected[reading];
    struct pair pair = {assignment, &test->input, buf_bytes(&expected->text), actual};

    *result = (struct comparison_result){.match = MATCH_EXACT, .credit = WHOLE_CREDIT};
    if (is_check_case(test)) {
        char *message = check_case_failure(test, actual);

        if (message)
            fail_for(result, PART_TEST, message);
        return 0;
    }
    if (!expected->any_text && assignment->checker.count) {
        if (ask_checker(assignment, test, actual, result, err) < 0)
            return -1;
    } else if (!expected->any_text) {
        result->match = match_text(&pair, result);
        if (result->match == MATCH_NONE)
            result->credit = exercise->part_credit
                                 ? exercise->part_credit(test, reading, buf_bytes(&actual->text))
                                 : 0;
    }
    if (result->match != MATCH_NONE)
        compare_files_and_status(&test->input, expected, actual, result);
    return 0;
}

void compare_texts_to_show(const struct assignment *assignment, const struct test_case *test,
                           size_t reading, const struct output *actual, struct buf *expected_text,
                           struct buf *actual_text)
{
    struct bytes expected = buf_bytes(&test->expected[reading].text);

    if (assignment->ignore_prompts) {
        prompts_remove_listed(&assignment->prompts, expected, expected_text);
        prompts_remove_printed(&test->input, actual, buf_bytes(expected_text), actual_text);
    } else {
        buf_add(expected_text, expected);
        buf_add(actual_text, buf_bytes(&actual->text));
    }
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
