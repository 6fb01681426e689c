#include "judge/plain_pass.h"

#include <stdlib.h>

enum {
    OUTPUT_KEPT = 32 << 10,
    SETTLED_TOGETHER = 16, /* since each time wakes the other passes */
    /* A program that has hung this often at the full limit gets the short one. */
    FULL_TIMEOUTS = 2,
    /* The cases of a small suite may differ widely in size, so the short limit comes later. */
    FULL_TIMEOUTS_IN_SMALL_SUITE = 8,
    SMALL_SUITE = 200,
    SLOW_FLOOD_US = 120000,
    SHORTEST_LIMIT_MS = 20,
    SHORT_LIMIT_FACTOR = 10,
    /* A limit reached is a strike. Filling the memory takes longest, so it counts for more. */
    MEMORY_STRIKES = 5,
    STRIKES_IN_GROUP = 40,
    STRIKES_IN_ALL = 200,
    /* When no case at all exits: after so many, or fewer if each takes long to crash. */
    HOPELESS_AFTER = 50,
    HOPELESS_AFTER_SLOW = 10,
    SLOW_CRASHES_US = 1500000,
};

struct tally {
    size_t timeouts, slow_floods, strikes, ran, exited;
    size_t *group_strikes;
    uint64_t cpu_us, crashing_us;
    bool faulted[MAX_READINGS];
};

void plain_pass_prepare(struct plain_pass *pass)
{
    size_t count = pass->assignment->suite.count;

    pass->results = xcalloc(count, sizeof *pass->results);
    pthread_mutex_init(&pass->lock, NULL);
    pthread_cond_init(&pass->progress, NULL);
}

void plain_pass_release(struct plain_pass *pass)
{
    if (!pass->results)
        return;
    for (size_t i = 0; i < pass->assignment->suite.count; i++) {
        buf_release(&pass->results[i].output);
        for (size_t reading = 0; reading < MAX_READINGS; reading++)
            free(pass->results[i].compared[reading].message);
    }
    free(pass->results);
    pthread_mutex_destroy(&pass->lock);
    pthread_cond_destroy(&pass->progress);
    *pass = (struct plain_pass){0};
}

static void settle(struct plain_pass *pass, size_t count)
{
    pthread_mutex_lock(&pass->lock);
    pass->settled = count;
    pthread_mutex_unlock(&pass->lock);
    pthread_cond_broadcast(&pass->progress);
}

const struct case_result *plain_pass_await(struct plain_pass *pass, size_t index)
{
    pthread_mutex_lock(&pass->lock);
    while (pass->settled <= index)
        pthread_cond_wait(&pass->progress, &pass->lock);
    pthread_mutex_unlock(&pass->lock);
    return &pass->results[index];
}

struct time_limits plain_pass_short_limits(const struct plain_pass *pass)
{
    struct time_limits full = full_limits(pass->program);
    unsigned ms = SHORTEST_LIMIT_MS + pass->slowest_us / 1000 * SHORT_LIMIT_FACTOR;

    return (struct time_limits){ms < full.cpu_ms ? ms : full.cpu_ms,
                                ms < full.wall_ms ? ms : full.wall_ms};
}

bool case_has_answer(const struct case_result *result, size_t reading)
{
    return result->compared[reading].match != MATCH_NONE;
}

bool case_printed(const struct case_result *result, struct bytes output)
{
    return output.len == result->output_len &&
           bytes_equal(bytes_slice(output, 0, OUTPUT_KEPT), buf_bytes(&result->output));
}

static size_t *strikes_of_group(const struct assignment *assignment, const struct test_case *test,
                                const struct tally *tally)
{
    size_t group = 0;

    while (group < assignment->group_count &&
           strcmp(assignment->groups[group].name, test->group) != 0)
        group++;
    return &tally->group_strikes[group];
}

static int run_case(const struct plain_pass *pass, struct session *session,
                    const struct input *input, struct tally *tally, struct outcome *outcome,
                    struct error *err)
{
    bool is_patient = tally->exited && pass->assignment->suite.count <= SMALL_SUITE;
    bool gets_full_limits = tally->timeouts + tally->slow_floods <
                            (is_patient ? FULL_TIMEOUTS_IN_SMALL_SUITE : FULL_TIMEOUTS);
    struct time_limits limits =
        gets_full_limits ? full_limits(pass->program) : plain_pass_short_limits(pass);

    if (session_run(session, input, limits, outcome, err) < 0)
        return -1;
    /* The machine can hold a process up too, so that alone is not yet the program's fault. */
    if (outcome->end == END_WALL_LIMIT && gets_full_limits) {
        if (session_run(session, input, limits, outcome, err) < 0)
            return -1;
        tally->timeouts += outcome->end == END_WALL_LIMIT;
    }
    /* A slow flood holds the grader up as much as a timeout does. When only floods have brought on
     * the short limit, a case that it cuts off is one more of them. */
    if (outcome->end == END_CPU_LIMIT && !gets_full_limits && tally->timeouts == 0)
        outcome->end = END_OUTPUT_LIMIT;
    tally->slow_floods += outcome->end == END_OUTPUT_LIMIT && outcome->cpu_us >= SLOW_FLOOD_US;
    tally->timeouts += outcome->end == END_WALL_LIMIT || outcome->end == END_CPU_LIMIT;
    return 0;
}

static int keep_result(struct plain_pass *pass, size_t index, const struct outcome *outcome,
                       struct error *err)
{
    const struct assignment *assignment = pass->assignment;
    struct case_result *result = &pass->results[index];
    struct bytes output = buf_bytes(&outcome->output.text);

    result->end = outcome->end;
    result->status = outcome->output.status;
    result->signal_number = outcome->signal_number;
    result->cpu_us = outcome->cpu_us;
    if (outcome->end != END_EXITED)
        return 0;
    if (outcome->cpu_us > pass->slowest_us)
        pass->slowest_us = outcome->cpu_us;
    result->output_len = output.len;
    buf_add(&result->output, bytes_slice(output, 0, OUTPUT_KEPT));
    for (size_t reading = 0; reading < MAX_READINGS; reading++)
        if (assignment_accepts_reading(assignment, reading) &&
            compare_output(assignment, &assignment->suite.cases[index], reading, &outcome->output,
                           &result->compared[reading], err) < 0)
            return -1;
    return 0;
}

static size_t strikes_for(enum case_end end)
{
    return end == END_MEMORY_LIMIT ? MEMORY_STRIKES : end != END_EXITED && end != END_CRASHED;
}

static bool is_hopeless(const struct tally *tally)
{
    bool is_slow = tally->crashing_us >= SLOW_CRASHES_US;

    return tally->exited == 0 && tally->ran >= (is_slow ? HOPELESS_AFTER_SLOW : HOPELESS_AFTER);
}

static bool should_stop(struct plain_pass *pass, const struct case_result *latest,
                        struct tally *tally)
{
    bool faulted_under_all = true;

    tally->ran++;
    tally->exited += latest->end == END_EXITED;
    tally->strikes += strikes_for(latest->end);
    tally->cpu_us += latest->cpu_us;
    tally->crashing_us += latest->end == END_CRASHED ? latest->cpu_us : 0;
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        tally->faulted[reading] |= !case_has_answer(latest, reading);
        faulted_under_all &= tally->faulted[reading];
    }
    pass->out_of_time = tally->cpu_us / 1000000 >= pass->assignment->limits.total_seconds;
    return pass->out_of_time || tally->strikes >= STRIKES_IN_ALL || is_hopeless(tally) ||
           (pass->stop_at_first_fault && faulted_under_all);
}

static int run_cases(struct plain_pass *pass, struct session *session, struct error *err)
{
    const struct assignment *assignment = pass->assignment;
    struct tally tally = {.group_strikes = xcalloc(assignment->group_count + 1, sizeof(size_t))};
    struct outcome outcome = {0};
    int result = 0;

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];
        size_t *strikes = strikes_of_group(assignment, test, &tally);

        if (*strikes >= STRIKES_IN_GROUP)
            continue;
        result = run_case(pass, session, &test->input, &tally, &outcome, err);
        if (result < 0 || (result = keep_result(pass, i, &outcome, err)) < 0)
            break;
        if (i % SETTLED_TOGETHER == 0)
            settle(pass, i + 1);
        *strikes += strikes_for(outcome.end);
        if (should_stop(pass, &pass->results[i], &tally))
            break;
    }
    outcome_release(&outcome);
    free(tally.group_strikes);
    return result;
}

int plain_pass_run(struct plain_pass *pass, struct error *err)
{
    struct launch_spec spec = plain_launch(pass->program, pass->isolate);
    struct session *session = session_open(&spec, err);
    int result = session ? run_cases(pass, session, err) : -1;

    session_close(session);
    settle(pass, pass->assignment->suite.count);
    return result;
}
