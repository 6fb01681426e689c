/* The schedule, against simulated programs: each case takes a known time, or hangs. */
#include <stdlib.h>

#include "base/rng.h"
#include "judge/schedule.h"
#include "tests/support/unit.h"

enum { HANGS = 1 << 30, MOST_CASES = 1200 };

struct simulated_case {
    unsigned input, group, us;
};

struct simulation {
    enum case_end ends[MOST_CASES];
    uint64_t spent_ms;
};

/* `order` says which of `cases` stands at each place in the suite, and `salt` changes the names. */
static struct simulation simulate(const struct simulated_case *cases, const size_t *order,
                                  size_t count, unsigned salt)
{
    struct assignment assignment = {.limits = LIMITS_DEFAULT};
    struct schedule schedule = {.assignment = &assignment};
    struct case_result *results = xcalloc(count, sizeof *results);
    struct simulation simulation = {0};

    for (size_t i = 0; i < count; i++) {
        const struct simulated_case *it = &cases[order ? order[i] : i];
        char name[32], group[32], input[32];

        snprintf(name, sizeof name, "%zu", i ^ salt);
        snprintf(group, sizeof group, "%u", it->group ^ salt);
        snprintf(input, sizeof input, "%u\n", it->input);
        suite_add(&assignment.suite, name, group, bytes_of(input));
    }
    for (const struct round *round; (round = schedule_next(&schedule, results));) {
        for (size_t i = 0; i < round->count; i++) {
            size_t at = round->cases[i], which = order ? order[at] : at;
            bool ends = cases[which].us <= round->limits.cpu_ms * 1000;

            ck_assert_int_eq(results[at].end, END_NOT_RUN);
            results[at].cpu_us = ends ? cases[which].us : round->limits.cpu_ms * 1000;
            results[at].end = ends ? END_EXITED : round->is_full ? END_CPU_LIMIT : END_NOT_RUN;
            simulation.ends[which] = results[at].end;
            simulation.spent_ms += results[at].cpu_us / 1000;
        }
    }
    schedule_release(&schedule);
    suite_release(&assignment.suite);
    free(results);
    return simulation;
}

static size_t count_ending(const struct simulation *simulation, size_t count, enum case_end end)
{
    size_t found = 0;

    for (size_t i = 0; i < count; i++)
        found += simulation->ends[i] == end;
    return found;
}

static struct simulated_case cases[MOST_CASES];

START_TEST(a_suite_that_can_afford_it_gives_every_case_its_full_limit)
{
    for (unsigned i = 0; i < 120; i++)
        cases[i] = (struct simulated_case){i, 0, i == 77 ? 990000 : HANGS};
    struct simulation got = simulate(cases, NULL, 120, 0);

    ck_assert_int_eq(got.ends[77], END_EXITED);
    ck_assert_uint_eq(count_ending(&got, 120, END_CPU_LIMIT), 119);
}

START_TEST(a_program_that_always_hangs_is_cut_short_within_seconds)
{
    for (unsigned i = 0; i < MOST_CASES; i++)
        cases[i] = (struct simulated_case){i, i % 6, HANGS};
    struct simulation got = simulate(cases, NULL, MOST_CASES, 0);

    ck_assert_uint_eq(count_ending(&got, MOST_CASES, END_CPU_LIMIT), 3);
    ck_assert_uint_le(got.spent_ms, 5400);
}

START_TEST(a_slow_program_that_never_hangs_loses_nothing)
{
    struct rng rng = {(uint64_t)_i};

    for (unsigned i = 0; i < 300; i++)
        cases[i] = (struct simulated_case){i, i % 3,
                                           200 + (rng_below(&rng, 999000) >> rng_below(&rng, 12))};
    struct simulation got = simulate(cases, NULL, 300, 0);

    ck_assert_uint_eq(count_ending(&got, 300, END_EXITED), 300);
}

START_TEST(hangs_in_one_group_cost_a_slow_group_nothing)
{
    /* The slow group's inputs are neither the smallest, the middle nor the largest. */
    for (unsigned i = 0; i < 300; i++)
        cases[i] = i < 10              ? (struct simulated_case){i, 0, 300}
                   : i >= 40 && i < 43 ? (struct simulated_case){i, 1, 60000}
                                       : (struct simulated_case){i, 2, HANGS};
    struct simulation got = simulate(cases, NULL, 300, 0);

    ck_assert_uint_eq(count_ending(&got, 300, END_EXITED), 13);
}

START_TEST(renaming_and_reordering_change_no_result)
{
    static const unsigned times[] = {300, 1900, 2100, 20000, 150000, 900000, HANGS, HANGS};
    struct rng rng = {(uint64_t)_i};
    size_t count = 100 + rng_below(&rng, 200), order[MOST_CASES] = {0};
    unsigned usual = times[rng_below(&rng, COUNT_OF(times))];

    for (size_t i = 0; i < count; i++) {
        size_t other = rng_below(&rng, (uint32_t)i + 1);

        cases[i] = (struct simulated_case){
            (unsigned)i * 7919 % 1009, rng_below(&rng, 4),
            rng_below(&rng, 8) ? usual : times[rng_below(&rng, COUNT_OF(times))]};
        order[i] = order[other];
        order[other] = i;
    }
    struct simulation first = simulate(cases, NULL, count, 0);
    struct simulation second = simulate(cases, order, count, 0x55);

    ck_assert_mem_eq(first.ends, second.ends, sizeof first.ends);
    if (count_ending(&first, count, END_NOT_RUN))
        ck_assert_uint_gt(count_ending(&first, count, END_CPU_LIMIT), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_suite_that_can_afford_it_gives_every_case_its_full_limit);
    tcase_add_test(tests, a_program_that_always_hangs_is_cut_short_within_seconds);
    tcase_add_loop_test(tests, a_slow_program_that_never_hangs_loses_nothing, 0, 5);
    tcase_add_test(tests, hangs_in_one_group_cost_a_slow_group_nothing);
    tcase_add_loop_test(tests, renaming_and_reordering_change_no_result, 0, 40);
}
