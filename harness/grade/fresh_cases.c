#include "grade/fresh_cases.h"

#include "assignment/cases/gather.h"
#include "assignment/cases/generator.h"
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

int fresh_cases_make(const struct assignment *assignment, const struct examiner *examiner,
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
        result = examiner_record_outputs(examiner, &assignment->solution_files, fresh, err);
    /* As for the assignment's own random cases, only what is printed counts. */
    for (size_t i = 0; i < fresh->count; i++)
        files_release(&fresh->cases[i].expected.files);
    return result;
}
