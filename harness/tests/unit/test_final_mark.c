#include <stdlib.h>
#include <string.h>

#include "grade/final_mark.h"
#include "grade/history.h"
#include "grade/late.h"
#include "tests/support/unit.h"

#define DUE "2026-03-02 17:00"

static const struct late_rule ten_percent_a_day = {DUE, 100, true, true};

static unsigned days_late(const char *submitted_at, const char *deadline, const char *extension)
{
    struct lateness lateness = lateness_of(
        &(struct submission){.submitted_at = (char *)submitted_at}, deadline, extension);

    ck_assert(!lateness.time_unknown);
    ck_assert(lateness.late == (lateness.days > 0));
    return lateness.days;
}

START_TEST(each_day_begun_counts_from_the_end_of_the_deadlines_minute)
{
    ck_assert_uint_eq(days_late("2026-03-02T17:00:59", DUE, NULL), 0);
    ck_assert_uint_eq(days_late("2026-03-02T17:01:00", DUE, NULL), 1);
    ck_assert_uint_eq(days_late("2026-03-03T17:00:59", DUE, NULL), 1);
    ck_assert_uint_eq(days_late("2026-03-03T17:01:00", DUE, NULL), 2);
    ck_assert_uint_eq(days_late("2026-03-05T23:00:00", DUE, "2026-03-05"), 0);
    ck_assert_uint_eq(days_late("2026-03-06T00:00:00", DUE, "2026-03-05"), 1);
    ck_assert_uint_eq(days_late("2026-03-02T17:30:00+01:00", "2026-03-02T17:00Z", NULL), 0);
    ck_assert_uint_eq(days_late("2026-03-02T16:30:00-01:00", "2026-03-02T17:00Z", NULL), 1);
}

START_TEST(an_lms_time_and_a_commit_of_one_instant_are_equally_late)
{
    static const char *const deadlines[] = {"2026-10-31 20:00", "2026-11-01T00:00Z",
                                            "2026-10-31T20:00-04:00", "2026-11-01T01:00+01:00"};

    /* The clocks go back in between, so the day lasts 25 hours. */
    setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", 1);
    for (size_t i = 0; i < COUNT_OF(deadlines); i++) {
        ck_assert_uint_eq(days_late("2026-10-31T19:30:00", deadlines[i], NULL), 0);
        ck_assert_uint_eq(days_late("2026-11-01T19:30:00", deadlines[i], NULL), 1);
        ck_assert_uint_eq(days_late("2026-11-01T19:30:00-05:00", deadlines[i], NULL), 1);
        ck_assert_uint_eq(days_late("2026-11-01T20:30:00", deadlines[i], NULL), 2);
        ck_assert_uint_eq(days_late("2026-11-02T01:30:00Z", deadlines[i], NULL), 2);
    }
}

START_TEST(with_no_time_nothing_is_guessed)
{
    struct submission canvas = {.lms = LMS_CANVAS}, moodle = {.late = true, .late_seconds = 90000};

    ck_assert(lateness_of(&(struct submission){0}, DUE, NULL).time_unknown);
    ck_assert(!lateness_of(&canvas, DUE, NULL).time_unknown);
    canvas.late = true;
    struct lateness lateness = lateness_of(&canvas, DUE, NULL);
    ck_assert(lateness.late && lateness.time_unknown && lateness.days == 0);
    ck_assert_uint_eq(lateness_of(&moodle, DUE, NULL).days, 2);
    ck_assert_uint_eq(lateness_of(&moodle, DUE, "2026-03-03 17:00").days, 1);
}

START_TEST(a_penalty_is_a_share_of_the_maximum_or_points)
{
    const struct late_rule five_a_day = {DUE, 50, false, true},
                           fifth_once = {DUE, 200, true, false};

    ck_assert_int_eq(late_penalty(&ten_percent_a_day, 0, 400), 0);
    ck_assert_int_eq(late_penalty(&ten_percent_a_day, 3, 400), 120);
    ck_assert_int_eq(late_penalty(&ten_percent_a_day, 1, 75), 7);
    ck_assert_int_eq(late_penalty(&ten_percent_a_day, 4000000000, 400), 400);
    ck_assert_int_eq(late_penalty(&five_a_day, 2, 400), 100);
    ck_assert_int_eq(late_penalty(&fifth_once, 9, 400), 80);
    ck_assert_int_eq(late_penalty(&fifth_once, 0, 400), 0);
}

/* `text` stands for the source. */
static bool hand_in(struct student *student, const char *text, const char *when, size_t origin,
                    bool named)
{
    struct stored_submission found = {
        .details = {.submitted_at = (char *)when, .path = (char *)text}};

    found.source = found.text = key_of(bytes_of(text));
    found.identity = submission_identity(&found.details, found.text);
    return history_add(student, &found, 1, origin, named);
}

static void expect_contenders(const struct student *student, const struct late_rule *rule,
                              const char *wanted)
{
    size_t indexes[8], count = late_contenders(student, rule, NULL, indexes);
    struct buf got = {0};

    for (size_t i = 0; i < count; i++)
        buf_add_string(&got, student->submissions[indexes[i]].details.path);
    ck_assert_str_eq(got.data, wanted);
    buf_release(&got);
}

START_TEST(the_last_on_time_submission_contends_with_each_late_one)
{
    struct ledger ledger = {0};
    struct student *student = ledger_enter(&ledger, "ann");

    hand_in(student, "a", "2026-03-01T10:00:00", 1, true);
    hand_in(student, "b", "2026-03-02T10:00:00", 1, true);
    hand_in(student, "c", "2026-03-03T10:00:00", 1, true);
    hand_in(student, "d", "2026-03-05T10:00:00", 1, true);
    expect_contenders(student, &ten_percent_a_day, "bcd");
    expect_contenders(student, &(struct late_rule){.deadline = DUE}, "d");
    student->extension = xstrdup("2026-03-04");
    expect_contenders(student, &ten_percent_a_day, "cd");
    replace_string(&student->extension, NULL);
    student->submissions[0].together = student->submissions[1].together = key_of(bytes_of("ab"));
    student->submissions[0].origin = student->submissions[1].origin;
    expect_contenders(student, &ten_percent_a_day, "bacd");
    ledger_release(&ledger);
}

START_TEST(a_remembered_path_takes_the_lead_only_when_it_changes)
{
    const struct late_rule none = {0};
    struct ledger ledger = {0};
    struct student *student = ledger_enter(&ledger, "ann");

    ck_assert(hand_in(student, "a", NULL, 1, true));
    ck_assert(hand_in(student, "b", NULL, 2, true));
    ck_assert(!hand_in(student, "a", NULL, 1, false));
    expect_contenders(student, &none, "b");
    ck_assert(hand_in(student, "c", NULL, 1, false));
    ck_assert(!hand_in(student, "b", NULL, 2, false));
    expect_contenders(student, &none, "c");
    ck_assert(hand_in(student, "a", NULL, 1, false));
    expect_contenders(student, &none, "a");
    hand_in(student, "b", NULL, 2, true);
    expect_contenders(student, &none, "b");
    ledger_release(&ledger);
}

struct sum {
    tenths automatic, by_hand; /* out of 600 and 400; -1 if the hand mark is awaited */
    bool repaired;
    const char *submitted_at;
    tenths adjustment;
};

static void expect_sum(struct sum sum, const char *wanted)
{
    const struct final_rules rules = {ten_percent_a_day, .repair_penalty = 100};
    struct ledger ledger = {0};
    struct student *student = ledger_enter(&ledger, "ann");
    struct record record = {.status = STATUS_FAILED, .score = sum.automatic, .max_score = 1000};

    hand_in(student, "a", sum.submitted_at, 1, true);
    struct key text = student->submissions[0].text;
    *APPEND(record.groups, record.group_count) = (struct group_result){
        .name = xstrdup("style"), .max_score = 400, .by_hand = true, .awaited = true};
    if (sum.by_hand >= 0)
        *APPEND(student->hand_marks, student->hand_mark_count) =
            (struct hand_mark){xstrdup("style"), sum.by_hand, .text = text};
    if (sum.adjustment)
        student->adjustment = (struct adjustment){sum.adjustment, xstrdup("appeal"), text};

    const struct judged judged = {.source = sum.repaired ? key_of(bytes_of("mended")) : text};
    struct final_mark final = final_mark_apply(student, &judged, &rules, &record);
    char *got =
        xasprintf("%d = -%d -%d, cut %d, standing %d%s%s", record.score, record.repair.points,
                  record.late_penalty.points, final.cut, final.standing,
                  record.attention[ATTENTION_AWAITS_HAND_MARKS] ? ", awaits" : "",
                  record.attention[ATTENTION_TIME_UNKNOWN] ? ", no time" : "");
    ck_assert_str_eq(got, wanted);
    free(got);
    record_release(&record);
    ledger_release(&ledger);
}

START_TEST(the_parts_of_a_mark_add_up_in_order)
{
    const char *on_time = "2026-03-01T10:00:00", *two_days = "2026-03-04T10:00:00";

    expect_sum((struct sum){500, -1, false, on_time, 0},
               "500 = -0 -0, cut 0, standing 500, awaits");
    expect_sum((struct sum){500, 170, false, NULL, 0}, "670 = -0 -0, cut 0, standing 500, no time");
    expect_sum((struct sum){500, 170, true, two_days, 25}, "395 = -100 -200, cut 0, standing 200");
    expect_sum((struct sum){50, 100, true, two_days, 30}, "30 = -100 -50, cut 0, standing -250");
    expect_sum((struct sum){600, 380, false, on_time, 50}, "1000 = -0 -0, cut 30, standing 600");
    expect_sum((struct sum){10, 0, false, on_time, -50}, "0 = -0 -0, cut -40, standing 10");
}

static bool looks_like_a_table(const char *failed)
{
    struct assignment assignment = {.exercise = &plain_exercise};
    struct record record = {.status = STATUS_FAILED};

    for (const char *name = "abUVWXYZ"; *name; name++) {
        struct test_case *test =
            suite_add(&assignment.suite, (char[]){*name, 0}, "all", bytes_of(""));

        test->named = true;
        test->hidden = *name < 'a';
    }
    strlist_add_words(&record.failed_cases, failed);
    bool flagged = fails_only_unseen_cases(&assignment, &record);
    record_release(&record);
    suite_release(&assignment.suite);
    return flagged;
}

START_TEST(failing_most_unseen_cases_and_no_other_is_flagged)
{
    ck_assert(looks_like_a_table("U V W X Y Z"));
    ck_assert(looks_like_a_table("U V W X"));
    ck_assert(!looks_like_a_table("U V W"));
    ck_assert(!looks_like_a_table("a U V W X"));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_day_begun_counts_from_the_end_of_the_deadlines_minute);
    tcase_add_test(tests, an_lms_time_and_a_commit_of_one_instant_are_equally_late);
    tcase_add_test(tests, with_no_time_nothing_is_guessed);
    tcase_add_test(tests, a_penalty_is_a_share_of_the_maximum_or_points);
    tcase_add_test(tests, the_last_on_time_submission_contends_with_each_late_one);
    tcase_add_test(tests, a_remembered_path_takes_the_lead_only_when_it_changes);
    tcase_add_test(tests, the_parts_of_a_mark_add_up_in_order);
    tcase_add_test(tests, failing_most_unseen_cases_and_no_other_is_flagged);
}
