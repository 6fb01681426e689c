#include <stdlib.h>

#include "base/rng.h"
#include "judge/score.h"
#include "model/record_json.h"
#include "tests/support/unit.h"

static const struct exercise two_readings = {.readings = {"stated", "classic"}};
static struct assignment assignment;
static struct judgement judgement;
static struct record record;

/* Cases 0 to 3 are in "easy", worth 20, and 4 to 9 in "hard", worth 60. Case 9 is hidden. */
static void set_up(void)
{
    assignment = (struct assignment){
        .title = xstrdup("Sum"), .exercise = &two_readings, .memory_points = 200};
    strlist_add(&assignment.sources, "sum.c");
    *APPEND(assignment.groups, assignment.group_count) =
        (struct group){.name = xstrdup("easy"), .points = 200};
    *APPEND(assignment.groups, assignment.group_count) =
        (struct group){.name = xstrdup("hard"), .points = 600};
    for (char name[] = "0"; name[0] <= '9'; name[0]++)
        suite_add(&assignment.suite, name, name[0] < '4' ? "easy" : "hard", bytes_of(""))->hidden =
            name[0] == '9';
    judgement =
        (struct judgement){.end = JUDGEMENT_RAN, .reading_count = 1, .readings[1].reading = 1};
}

static void tear_down(void)
{
    assignment_release(&assignment);
    judgement_release(&judgement);
    record_release(&record);
}

static struct finding *find(size_t reading, enum finding_kind kind)
{
    return findings_add(&judgement.readings[reading].findings, kind, xstrdup("it went wrong"));
}

static void fail_case(size_t reading, struct failure failure)
{
    struct reading_result *result = &judgement.readings[reading];

    *APPEND(result->failures, result->failure_count) = failure;
    for (size_t i = 0; i < result->findings.count; i++) {
        struct finding *known = &result->findings.items[i];

        if (known->kind == failure.cause && known->only_text == failure.only_text) {
            known->count++;
            return;
        }
    }
    struct finding *finding = find(reading, failure.cause);
    finding->count = 1;
    finding->only_text = failure.only_text;
}

/* By way of the stored form, as in a class run. */
static tenths score(void)
{
    struct judgement stored;
    struct buf text = {0};
    struct error err;

    judgement_serialise(&judgement, &text);
    ck_assert_int_eq(judgement_parse(buf_bytes(&text), &stored, &err), 0);
    record_release(&record);
    score_judgement(&assignment, &(struct submission){.id = "s1"}, &stored, &record);
    judgement_release(&stored);
    buf_release(&text);
    return record.score;
}

START_TEST(a_judgement_that_was_never_made_gives_no_mark)
{
    struct judgement unmade = {0};

    score_judgement(&assignment, &(struct submission){.id = "s1"}, &unmade, &record);
    ck_assert(!record_has_score(&record));
}

START_TEST(a_failed_case_costs_its_share_and_scales_the_memory)
{
    ck_assert_int_eq(score(), 1000);
    ck_assert_int_eq(record.status, STATUS_PASSED);
    fail_case(0, (struct failure){.case_index = 0, .cause = FINDING_CRASH});
    fail_case(0, (struct failure){.case_index = 4, .cause = FINDING_WRONG_OUTPUT, .credit = 70});
    ck_assert_int_eq(score(), 150 + 570 + 180);
    ck_assert_int_eq(finding_cost(&record.findings.items[0]), 50 + 13);
    ck_assert_int_eq(finding_cost(&record.findings.items[1]), 30 + 7);
}

START_TEST(each_kind_of_memory_fault_is_charged_once)
{
    find(0, FINDING_OUT_OF_BOUNDS);
    find(0, FINDING_OUT_OF_BOUNDS);
    find(0, FINDING_LEAK);
    ck_assert_int_eq(score(), 850);
    ck_assert_int_eq(finding_cost(&record.findings.items[1]), 0);
    find(0, FINDING_UNINITIALISED);
    ck_assert_int_eq(score(), 800);
    ck_assert_int_eq(finding_cost(&record.findings.items[3]), 50);
}

START_TEST(wrong_text_fails_the_case_unless_it_has_a_penalty)
{
    fail_case(0, (struct failure){0, FINDING_WRONG_OUTPUT, .only_text = true});
    fail_case(0, (struct failure){1, FINDING_WRONG_OUTPUT, .only_text = true});
    ck_assert_int_eq(score(), 875);
    assignment.has_format_penalty = true;
    assignment.format_penalty = 50;
    ck_assert_int_eq(score(), 950);
    ck_assert_uint_eq(record.cases.passed, 10);
    ck_assert_int_eq(record.status, STATUS_FAILED);
}

START_TEST(the_points_choose_the_reading_and_a_tie_goes_to_the_first)
{
    judgement.reading_count = 2;
    fail_case(0, (struct failure){.case_index = 4, .cause = FINDING_WRONG_OUTPUT});
    fail_case(1, (struct failure){.case_index = 0, .cause = FINDING_WRONG_OUTPUT});
    ck_assert(!score_is_never_higher(&assignment, &judgement.readings[0], &judgement.readings[1]));
    score();
    ck_assert_str_eq(record.reading, "classic");
    assignment.groups[0].points = 400;
    score();
    ck_assert_str_eq(record.reading, "stated");
}

START_TEST(a_broken_rule_is_a_note_unless_rules_have_points)
{
    find(0, FINDING_RULE);
    ck_assert_int_eq(score(), 1000);
    ck_assert_int_eq(record.findings.items[0].kind, FINDING_NOTE);
    assignment.rule_points = 100;
    ck_assert_int_eq(score(), 1000);
    ck_assert_int_eq(record.max_score, 1100);
    ck_assert_int_eq(finding_cost(&record.findings.items[0]), 100);
}

START_TEST(a_student_sees_nothing_of_a_hidden_case_or_of_an_edit)
{
    fail_case(0, (struct failure){.case_index = 9, .cause = FINDING_CRASH});
    struct finding *finding = judgement.readings[0].findings.items,
                   public_form = finding_copy(finding);
    finding->public_form = memcpy(xcalloc(1, sizeof public_form), &public_form, sizeof public_form);
    finding->input = xstrdup("secret");
    finding->hint = xstrdup("secret");
    judgement.hint =
        (struct hint){.place = place_at("sum.c", 7, 0), .replacement = xstrdup("secret")};
    score();
    record_withhold(&record, &assignment.suite, true, AUDIENCE_STUDENT);

    struct buf text = {0};
    record_serialise(&record, false, &text);
    ck_assert_msg(!strstr(text.data, "secret") && !strstr(text.data, "seed"), "%s", text.data);
    ck_assert_uint_eq(record.failed_cases.count, 0);
    ck_assert_uint_eq(record.hint.place.line, 7);
    ck_assert_int_eq(finding_cost(record.findings.items), 125);
    buf_release(&text);
}

START_TEST(every_lost_mark_is_charged_to_a_finding)
{
    static const enum finding_kind causes[] = {FINDING_WRONG_OUTPUT, FINDING_CRASH,
                                               FINDING_TIMEOUT};
    static const enum finding_kind others[] = {FINDING_LEAK, FINDING_UNINITIALISED,
                                               FINDING_OUT_OF_BOUNDS, FINDING_RULE};
    struct rng rng = {(uint64_t)_i};
    tenths charged = 0;

    assignment.groups[0].points = (tenths)(rng_below(&rng, 3) * rng_below(&rng, 300));
    assignment.groups[1].points = (tenths)(rng_below(&rng, 3) * rng_below(&rng, 300));
    assignment.memory_points = (tenths)rng_below(&rng, 300);
    assignment.rule_points = (tenths)rng_below(&rng, 100);
    assignment.has_format_penalty = rng_below(&rng, 2);
    assignment.format_penalty = (tenths)rng_below(&rng, 100);
    if (_i % 10 == 0) {
        judgement.end = JUDGEMENT_UNCOMPILED;
        find(0, FINDING_COMPILE_ERROR);
    }
    for (size_t i = 0; judgement.end == JUDGEMENT_RAN && i < assignment.suite.count; i++) {
        uint32_t which = rng_below(&rng, 8);

        if (which < COUNT_OF(causes))
            fail_case(0, (struct failure){i, causes[which], .credit = rng_below(&rng, 2) * 70});
        if (which == 3)
            fail_case(0, (struct failure){i, FINDING_WRONG_OUTPUT, .only_text = true});
        if (which == 4)
            find(0, others[rng_below(&rng, COUNT_OF(others))]);
    }
    score();
    for (size_t i = 0; i < record.findings.count; i++) {
        ck_assert_int_ge(finding_cost(&record.findings.items[i]), 0);
        charged += finding_cost(&record.findings.items[i]);
    }
    ck_assert_int_eq(charged, record.max_score - record.score);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_judgement_that_was_never_made_gives_no_mark);
    tcase_add_test(tests, a_failed_case_costs_its_share_and_scales_the_memory);
    tcase_add_test(tests, each_kind_of_memory_fault_is_charged_once);
    tcase_add_test(tests, wrong_text_fails_the_case_unless_it_has_a_penalty);
    tcase_add_test(tests, the_points_choose_the_reading_and_a_tie_goes_to_the_first);
    tcase_add_test(tests, a_broken_rule_is_a_note_unless_rules_have_points);
    tcase_add_test(tests, a_student_sees_nothing_of_a_hidden_case_or_of_an_edit);
    tcase_add_loop_test(tests, every_lost_mark_is_charged_to_a_finding, 0, 100);
}
