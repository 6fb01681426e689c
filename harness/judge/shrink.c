#include "judge/shrink.h"

#include <stdlib.h>

/* The budget is in runs, so that the result is the same on any machine. A slow run counts for more.
 */
enum { BUDGET = 600, COST_OF_A_LIMIT = 30 };

struct shrinker {
    const struct plain_pass *pass;
    const struct case_result *original;
    size_t reading;
    struct session *session;
    struct outcome outcome;
    size_t spent;
};

static struct test_case with_input(const struct assignment *assignment,
                                   const struct test_case *original, struct bytes input)
{
    struct test_case test = {.name = xstrdup(original->name),
                             .group = xstrdup(original->group),
                             .hidden = original->hidden};

    buf_add(&test.input.text, input);
    for (size_t reading = 0; reading < assignment_reading_count(assignment); reading++)
        assignment->exercise->expected_output(input, reading, &test.expected[reading].text);
    return test;
}

/* Returns 1 if so. A wrong answer must stay wrong under every reading that it was wrong under, so
 * that the student is not shown a mere difference of readings. */
static int fails_alike(const struct shrinker *shrinker, const struct test_case *test,
                       const struct outcome *outcome, struct error *err)
{
    const struct assignment *assignment = shrinker->pass->assignment;
    const struct case_result *original = shrinker->original;
    bool alike = outcome->end == original->end;

    if (outcome->end == END_CRASHED)
        return alike && outcome->signal_number == original->signal_number;
    for (size_t reading = 0; alike && outcome->end == END_EXITED && reading < MAX_READINGS;
         reading++) {
        enum match before = original->compared[reading].match;
        struct comparison_result now;

        if (!assignment_accepts_reading(assignment, reading) ||
            (reading != shrinker->reading && before != MATCH_NONE))
            continue;
        if (compare_output(assignment, test, reading, &outcome->output, &now, err) < 0)
            return -1;
        free(now.message);
        alike = now.match == before;
    }
    return alike;
}

/* Returns 1 if it replaced `test` with a smaller one, and 0 if it found none. */
static int shrink_once(struct shrinker *shrinker, struct test_case *test, struct error *err)
{
    const struct assignment *assignment = shrinker->pass->assignment;
    struct outcome *outcome = &shrinker->outcome;
    struct strlist smaller = {0};
    int found = 0;

    assignment->exercise->smaller_inputs(buf_bytes(&test->input.text), &smaller);
    for (size_t i = 0; found == 0 && i < smaller.count && shrinker->spent < BUDGET; i++) {
        struct test_case candidate = with_input(assignment, test, bytes_of(smaller.items[i]));

        found = session_run(shrinker->session, &candidate.input,
                            plain_pass_short_limits(shrinker->pass), outcome, err) < 0
                    ? -1
                    : fails_alike(shrinker, &candidate, outcome, err);
        shrinker->spent += outcome->end == END_EXITED || outcome->end == END_CRASHED
                               ? 1 + shrinker->original->cpu_us / 2000
                               : COST_OF_A_LIMIT;
        test_case_release(found > 0 ? test : &candidate);
        if (found > 0)
            *test = candidate;
    }
    strlist_release(&smaller);
    return found;
}

static int run_fresh(const struct plain_pass *pass, struct example *example, struct error *err)
{
    struct launch_spec fresh = {.program = pass->program, .mode = RUN_FRESH};

    return session_run_once(&fresh, &example->test.input, full_limits(pass->program),
                            &example->outcome, err);
}

/* Returns 1 if the example's case is now a smaller one, which fails alike in a fresh process. */
static int shrink(struct shrinker *shrinker, struct example *example, struct error *err)
{
    struct launch_spec spec = plain_launch(shrinker->pass->program, shrinker->pass->isolate);
    int step = (shrinker->session = session_open(&spec, err)) ? 0 : -1;
    bool is_smaller = false;

    while (step >= 0 && (step = shrink_once(shrinker, &example->test, err)) > 0)
        is_smaller = true;
    session_close(shrinker->session);
    outcome_release(&shrinker->outcome);
    if (step < 0 || (is_smaller && run_fresh(shrinker->pass, example, err) < 0))
        return -1;
    return is_smaller ? fails_alike(shrinker, &example->test, &example->outcome, err) : 0;
}

int shrink_case(const struct plain_pass *pass, size_t index, size_t reading,
                struct example *example, struct error *err)
{
    const struct exercise *exercise = pass->assignment->exercise;
    const struct test_case *test = &pass->assignment->suite.cases[index];
    const struct case_result *original = &pass->results[index];
    struct shrinker shrinker = {.pass = pass, .original = original, .reading = reading};
    bool is_quick = original->end == END_EXITED || original->end == END_CRASHED;
    /* Someone who asks for one case wants to see that one. */
    bool can_shrink = exercise->smaller_inputs && exercise->expected_output && !test->hidden &&
                      pass->assignment->suite.count > 1;

    *example = (struct example){.case_index = index, .test = test_case_copy(test)};
    int shrunk = can_shrink && (is_quick || original->end == END_CPU_LIMIT)
                     ? shrink(&shrinker, example, err)
                     : 0;
    example->is_shrunk = shrunk > 0;
    if (shrunk)
        return shrunk < 0 ? -1 : 0;
    test_case_release(&example->test);
    example->test = test_case_copy(test);
    outcome_release(&example->outcome);
    if (original->end == END_EXITED && original->output.len == original->output_len) {
        buf_add(&example->outcome.output.text, buf_bytes(&original->output));
        return 0;
    }
    return is_quick || original->end == END_OUTPUT_LIMIT ? run_fresh(pass, example, err) : 0;
}
