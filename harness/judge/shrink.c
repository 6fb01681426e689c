#include "judge/shrink.h"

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

/* A wrong answer must stay wrong under every reading that it was wrong under, so that the student
 * is not shown a mere difference of readings. */
static bool fails_alike(const struct shrinker *shrinker, struct bytes input,
                        const struct outcome *outcome)
{
    const struct assignment *assignment = shrinker->pass->assignment;
    const struct case_result *original = shrinker->original;
    bool alike = outcome->end == original->end;

    if (outcome->end == END_CRASHED)
        return alike && outcome->code == original->code;
    for (size_t reading = 0; alike && outcome->end == END_EXITED && reading < MAX_READINGS;
         reading++) {
        struct buf expected = {0};

        if (!reading_is_accepted(assignment, reading) ||
            (reading != shrinker->reading && original->match[reading] != MATCH_NONE))
            continue;
        assignment->exercise->expected_output(input, reading, &expected);
        alike = compare_output(assignment, input, buf_bytes(&expected),
                               buf_bytes(&outcome->output)) == original->match[reading];
        buf_release(&expected);
    }
    return alike;
}

/* Returns 1 if it replaced `input` with a smaller one, and 0 if it found none. */
static int shrink_once(struct shrinker *shrinker, struct buf *input, struct error *err)
{
    struct outcome *outcome = &shrinker->outcome;
    struct strlist smaller = {0};
    int found = 0;

    shrinker->pass->assignment->exercise->smaller_inputs(buf_bytes(input), &smaller);
    for (size_t i = 0; found == 0 && i < smaller.count && shrinker->spent < BUDGET; i++) {
        struct bytes candidate = bytes_of(smaller.items[i]);

        found = session_run(shrinker->session, candidate, plain_pass_short_limits(shrinker->pass),
                            outcome, err);
        shrinker->spent += outcome->end == END_EXITED || outcome->end == END_CRASHED
                               ? 1 + shrinker->original->cpu_us / 2000
                               : COST_OF_A_LIMIT;
        if (found == 0 && fails_alike(shrinker, candidate, outcome)) {
            buf_set_len(input, 0);
            buf_add(input, candidate);
            found = 1;
        }
    }
    strlist_release(&smaller);
    return found;
}

static int run_fresh(const struct plain_pass *pass, struct specimen *specimen, struct error *err)
{
    struct launch_spec fresh = {.program = pass->program, .mode = RUN_FRESH};

    return session_run_once(&fresh, buf_bytes(&specimen->input), plain_pass_full_limits(pass),
                            &specimen->outcome, err);
}

static int shrink(struct shrinker *shrinker, struct specimen *specimen, struct error *err)
{
    struct launch_spec spec = plain_pass_launch(shrinker->pass);
    int step = (shrinker->session = session_open(&spec, err)) ? 0 : -1;

    while (step >= 0 && (step = shrink_once(shrinker, &specimen->input, err)) > 0)
        specimen->is_shrunk = true;
    session_close(shrinker->session);
    outcome_release(&shrinker->outcome);
    if (step < 0 || (specimen->is_shrunk && run_fresh(shrinker->pass, specimen, err) < 0))
        return -1;
    specimen->is_shrunk = specimen->is_shrunk &&
                          fails_alike(shrinker, buf_bytes(&specimen->input), &specimen->outcome);
    return 0;
}

int shrink_case(const struct plain_pass *pass, size_t index, size_t reading,
                struct specimen *specimen, struct error *err)
{
    const struct exercise *exercise = pass->assignment->exercise;
    const struct test_case *test = &pass->assignment->suite.cases[index];
    const struct case_result *original = &pass->results[index];
    struct shrinker shrinker = {.pass = pass, .original = original, .reading = reading};
    bool is_quick = original->end == END_EXITED || original->end == END_CRASHED;
    /* Someone who asks for one case wants to see that one. */
    bool can_shrink =
        exercise->smaller_inputs && exercise->expected_output && pass->assignment->suite.count > 1;

    buf_add(&specimen->input, buf_bytes(&test->input));
    if (can_shrink && (is_quick || original->end == END_CPU_LIMIT) &&
        shrink(&shrinker, specimen, err) < 0)
        return -1;
    if (can_shrink && specimen->is_shrunk) {
        exercise->expected_output(buf_bytes(&specimen->input), reading, &specimen->expected);
        return 0;
    }
    buf_set_len(&specimen->input, 0);
    buf_add(&specimen->input, buf_bytes(&test->input));
    buf_add(&specimen->expected, buf_bytes(&test->expected[reading]));
    buf_set_len(&specimen->outcome.output, 0);
    if (original->end == END_EXITED && original->output.len == original->output_len) {
        buf_add(&specimen->outcome.output, buf_bytes(&original->output));
        return 0;
    }
    return is_quick || original->end == END_OUTPUT_LIMIT ? run_fresh(pass, specimen, err) : 0;
}

void specimen_release(struct specimen *specimen)
{
    buf_release(&specimen->input);
    buf_release(&specimen->expected);
    outcome_release(&specimen->outcome);
}
