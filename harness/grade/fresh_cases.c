#include "grade/fresh_cases.h"

#include <stdlib.h>

#include "assignment/compare.h"
#include "assignment/gather.h"
#include "assignment/generator.h"
#include "assignment/groups.h"
#include "base/rng.h"

enum { FRESH_CASES = 7 };

static bool has_input(const struct suite *suite, const struct test_case *test)
{
    for (size_t i = 0; i < suite->count; i++)
        if (bytes_equal(buf_bytes(&suite->cases[i].input.text), buf_bytes(&test->input.text)))
            return true;
    return false;
}

/* Hidden random cases are no safeguard, since their seed may be one that anyone has. */
static bool needs_fresh_cases(const struct suite *suite)
{
    bool has_random = false;

    for (size_t i = 0; i < suite->count; i++) {
        if (suite->cases[i].hidden && !case_is_random(&suite->cases[i]))
            return false;
        has_random = has_random || case_is_random(&suite->cases[i]);
    }
    return has_random;
}

int fresh_cases_make(const struct assignment *assignment, const struct judge *judge,
                     struct suite *fresh, struct error *err)
{
    struct assignment other = *assignment; /* it owns only its suite */

    if (!needs_fresh_cases(&assignment->suite))
        return 0;
    other.seed = rng_secret();
    other.random_count = FRESH_CASES;
    other.suite = (struct suite){0};
    gather_made_cases(&other, &other.suite);

    int result = generator_make_inputs(&other, err);
    for (size_t i = 0; result == 0 && i < other.suite.count; i++)
        if (case_is_random(&other.suite.cases[i]) &&
            !has_input(&assignment->suite, &other.suite.cases[i]))
            *APPEND(fresh->cases, fresh->count) = test_case_copy(&other.suite.cases[i]);
    suite_release(&other.suite);
    if (result == 0 && assignment->generator && fresh->count)
        result = judge_record_outputs(judge, &assignment->solution_files, fresh, err);
    /* As for the assignment's own random cases, only what is printed counts. */
    for (size_t i = 0; i < fresh->count; i++)
        files_release(&fresh->cases[i].expected[0].files);
    return result;
}

static bool answers_every_case(const struct reading_result *result)
{
    for (size_t i = 0; i < result->failure_count; i++)
        if (!result->failures[i].only_text)
            return false;
    return true;
}

/* Fills `printed` with a case for each of `fresh`, which has no name if the program did not end it.
 */
static void run_all(const struct judge *judge, const struct suite *fresh, const struct files *files,
                    struct suite *printed)
{
    struct error mishap;

    for (size_t i = 0; i < fresh->count; i++)
        *APPEND(printed->cases, printed->count) = test_case_copy(&fresh->cases[i]);
    if (judge_record_outputs(judge, files, printed, &mishap) == 0)
        return;
    for (struct test_case *test = printed->cases; test < printed->cases + printed->count; test++)
        if (judge_record_outputs(judge, files, &(struct suite){test, 1}, &mishap) < 0)
            replace_string(&test->name, NULL);
}

static bool is_right(const struct assignment *assignment, const struct test_case *test,
                     size_t reading, const struct test_case *printed)
{
    struct comparison_result compared = {0};
    struct error broken_checker;
    bool right = printed->name && (compare_output(assignment, test, reading, printed->expected,
                                                  &compared, &broken_checker) < 0 ||
                                   compared.match > MATCH_NONE);

    free(compared.message);
    return right;
}

void fresh_cases_try(const struct assignment *assignment, const struct judge *judge,
                     const struct suite *fresh, const struct files *files,
                     struct judgement *judgement)
{
    struct suite printed = {0};

    for (size_t n = 0; judgement->end == JUDGEMENT_RAN && n < judgement->reading_count; n++) {
        struct reading_result *result = &judgement->readings[n];
        size_t failed = 0;

        if (!fresh->count || !answers_every_case(result))
            continue;
        if (!printed.count)
            run_all(judge, fresh, files, &printed);
        for (size_t i = 0; i < printed.count; i++)
            failed += !is_right(assignment, &fresh->cases[i], result->reading, &printed.cases[i]);
        result->attention[ATTENTION_FAILS_ONLY_UNSEEN] = 2 * failed > fresh->count;
    }
    suite_release(&printed);
}
