#include "judge/charges.h"
#include "tests/support/unit.h"

/* A fault is a letter, and each is on a line of its own. */
static const char letters[] = "iownulhfx";
static const enum fault_type types[] = {FAULT_BAD_INDEX,    FAULT_OVERRUN,       FAULT_WILD_ACCESS,
                                        FAULT_NULL_POINTER, FAULT_UNINITIALISED, FAULT_LEAK,
                                        FAULT_NEVER_FREED,  FAULT_OVERFLOW,      FAULT_UNFREED};

static struct faults faults_of(const char *text, size_t first_line)
{
    struct faults faults = {0};

    for (; *text; text++)
        faults_add(&faults, types[strchr(letters, *text) - letters])->place =
            place_at("a.c", first_line++, 0);
    return faults;
}

/* Releases them. */
static void assert_faults(struct faults *faults, const char *wanted)
{
    char got[MOST_FAULTS + 1] = "";

    for (size_t i = 0; i < faults->count; i++)
        for (size_t type = 0; type < COUNT_OF(types); type++)
            if (faults->items[i].type == types[type])
                got[i] = letters[type];
    ck_assert_str_eq(got, wanted);
    faults_release(faults);
}

static const struct {
    const char *seen, *counted;
    struct run_facts run;
} runs[] = {
    {"fu", "fu", {.case_exited = true}},
    {"iufl", "iul", {.case_exited = true}},
    {"io", "io", {.case_exited = true}},
    {"uo", "u", {.case_exited = true}},
    {"n", "n", {.case_exited = true}},
    {"nl", "", {0}},
    {"w", "", {0}},
    {"on", "o", {0}},
    {"lh", "lh", {.case_exited = true}},
    {"lh", "lx", {.case_exited = true, .leaks = LEAKS_UNFREED}},
    {"ulh", "u", {.case_exited = true, .leaks = LEAKS_IGNORE}},
    {"ol", "l", {.case_exited = true, .valgrind_strayed = true}},
    {"u", "u", {.case_exited = true, .valgrind_strayed = true}},
    {"ul", "", {.case_exited = true, .valgrind_strayed = true, .valgrind_rounds = true}},
    {"ul", "ul", {.case_exited = true, .valgrind_rounds = true}},
};

START_TEST(a_run_counts_each_cause_and_no_consequence)
{
    struct faults faults = faults_of(runs[_i].seen, 1);

    charges_weigh(&faults, &runs[_i].run);
    assert_faults(&faults, runs[_i].counted);
}

static const struct {
    const char *sanitizers, *valgrind, *merged;
} merges[] = {{"i", "wl", "il"}, {"f", "w", "fw"}, {"", "ou", "ou"}, {"o", "nu", "ou"}};

START_TEST(what_an_overrun_led_valgrind_to_is_not_a_second_fault)
{
    struct faults sanitizers = faults_of(merges[_i].sanitizers, 1);
    struct faults valgrind = faults_of(merges[_i].valgrind, 10), merged = {0};

    charges_merge(&sanitizers, &valgrind, &merged);
    assert_faults(&merged, merges[_i].merged);
    faults_release(&sanitizers);
    faults_release(&valgrind);
}

START_TEST(of_a_filled_build_valgrind_tells_only_the_leaks)
{
    struct faults faults = faults_of("ulohx", 1);

    charges_after_filling(&faults);
    assert_faults(&faults, "lhx");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_run_counts_each_cause_and_no_consequence, 0, COUNT_OF(runs));
    tcase_add_loop_test(tests, what_an_overrun_led_valgrind_to_is_not_a_second_fault, 0,
                        COUNT_OF(merges));
    tcase_add_test(tests, of_a_filled_build_valgrind_tells_only_the_leaks);
}
