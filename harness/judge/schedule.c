#include "judge/schedule.h"

#include <stdlib.h>

enum { FIRST_TRIAL_MS = 1, TRIAL_FACTOR = 4 };

/* Endless recursion is a hang that ends in a crash. */
static bool ended_by_itself(const struct case_result *result)
{
    return result->end == END_EXITED || result->end == END_BLOCKED ||
           (result->end == END_CRASHED && !result->filled_stack);
}

static bool can_afford_all(const struct assignment *assignment)
{
    return (uint64_t)assignment->suite.count * assignment->limits.cpu_ms <=
           (uint64_t)assignment->limits.total_seconds * 1000;
}

unsigned schedule_slowest_us(const struct assignment *assignment, const struct case_result *results)
{
    unsigned slowest = 0;

    for (size_t i = 0; i < assignment->suite.count; i++)
        if (ended_by_itself(&results[i]) && results[i].cpu_us >= slowest)
            slowest = results[i].cpu_us + 1;
    return slowest;
}

static int compare_inputs(const struct input *a, const struct input *b)
{
    size_t size_a = a->text.len + files_size(&a->files),
           size_b = b->text.len + files_size(&b->files);
    int order = size_a != size_b ? (size_a > size_b) - (size_a < size_b)
                                 : strverscmp(buf_string(&a->text), buf_string(&b->text));

    for (size_t i = 0; !order && i < a->arguments.count && i < b->arguments.count; i++)
        order = strverscmp(a->arguments.items[i], b->arguments.items[i]);
    return order ? order : (int)a->arguments.count - (int)b->arguments.count;
}

static int by_input(const void *a, const void *b, void *cases)
{
    const struct test_case *all = cases;

    return compare_inputs(&all[*(const size_t *)a].input, &all[*(const size_t *)b].input);
}

void schedule_sort_by_input(const struct suite *suite, size_t *cases, size_t count)
{
    if (count)
        qsort_r(cases, count, sizeof *cases, by_input, suite->cases);
}

static void set_limit(struct schedule *schedule, unsigned ms)
{
    const struct limits *limits = &schedule->assignment->limits;
    struct round *round = &schedule->round;

    round->is_full = ms >= limits->cpu_ms;
    round->limits = round->is_full
                        ? (struct time_limits){limits->cpu_ms, limits->wall_ms}
                        : (struct time_limits){ms, ms < limits->wall_ms ? ms : limits->wall_ms};
}

static bool is_first_of_group(const struct suite *suite, const struct round *open, size_t at)
{
    for (size_t i = 0; i < at; i++)
        if (strcmp(suite->cases[open->cases[i]].group, suite->cases[open->cases[at]].group) == 0)
            return false;
    return true;
}

/* Of the cases that no trial let finish, the smallest, the middle one and the largest; and once the
 * program has finished any case, the smallest of each group. Those that have hung stay in line, so
 * that a sample is drawn again only where the last one finished. */
static void keep_samples(struct schedule *schedule, const struct case_result *results)
{
    const struct suite *suite = &schedule->assignment->suite;
    struct round *line = &schedule->round;
    size_t *samples = xcalloc(suite->count, sizeof *samples), count = 0;
    bool by_group = line->count < suite->count;

    for (size_t at = 0; at < line->count; at++)
        if (results[line->cases[at]].end == END_NOT_RUN &&
            (at == 0 || at == line->count / 2 || at == line->count - 1 ||
             (by_group && is_first_of_group(suite, line, at))))
            samples[count++] = line->cases[at];
    free(line->cases);
    line->cases = samples;
    line->count = count;
}

const struct round *schedule_next(struct schedule *schedule, const struct case_result *results)
{
    const struct assignment *assignment = schedule->assignment;
    struct round *round = &schedule->round;
    unsigned slowest_us = schedule_slowest_us(assignment, results);
    /* A second try at least, since the machine can hold up one run of a quick case. */
    unsigned ms = !slowest_us ? 0 : TRIAL_FACTOR * (slowest_us / 1000 + 1);
    bool goes_on = !schedule->started || ms >= 2 * schedule->trial_ms;

    if (!schedule->started) {
        round->cases = xcalloc(assignment->suite.count, sizeof *round->cases);
        ms = schedule->in_full || can_afford_all(assignment) ? assignment->limits.cpu_ms
                                                             : FIRST_TRIAL_MS;
    }
    round->count = 0;
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (goes_on ? results[i].end == END_NOT_RUN : !ended_by_itself(&results[i]))
            round->cases[round->count++] = i;
    /* Every case has the first round, so its order decides nothing. */
    if (schedule->started)
        schedule_sort_by_input(&assignment->suite, round->cases, round->count);
    if (goes_on)
        schedule->trial_ms = ms;
    else
        keep_samples(schedule, results);
    set_limit(schedule, goes_on ? ms : assignment->limits.cpu_ms);
    schedule->started = true;
    return round->count ? round : NULL;
}

void schedule_release(struct schedule *schedule)
{
    free(schedule->round.cases);
}
