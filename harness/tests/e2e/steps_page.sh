#!/bin/bash
# What the student's page holds. slow/steps_page.sh plays it in a browser.
# shellcheck disable=SC2016 # the dollars are jq's
. harness/tests/support/steps.sh

LAST='.playback.steps[-1]'

test_a_stray_access_ends_the_recording_in_the_turn_that_made_it() {
    page_of '' 'done\n' <<'C'
#include <stdio.h>
int main(void)
{
    int v[3] = {0}, sum = 0;
    for (int i = 0; i < 6; i++)
        sum += v[i];
    puts("done");
}
C
    expect_json data "$LAST"' | .line == 6 and .unfinished and .values == [{name: "i", value: "3", from: 12}]'
}

test_a_crash_and_a_hang_are_played_to_where_they_stop() {
    page_of '' '1\n' <<<'int main(void) { int *p = 0;
        return *p; }'
    expect_json data '.playback.ending == "fault" and ('"$LAST"' | .line == 2 and .values[0].value == "NULL")'
    page_of '' '1\n' <<<'#include <stdio.h>
        int main(void) { for (int n = 0;; n++) printf("%d\n", n); }'
    expect_json data '.playback | .ending == "endless" and (.steps | length) == 10000 and .skipped > 0'
}

test_the_page_is_the_same_each_time_and_may_replace_itself() {
    page_of '1 2 3\n' '1\n2\n3\n' <"$FIXTURES/steps/list.c"
    cp steps.html first.html
    cp first.html copy.html
    expect_exit 1 cgrade check p.c --assignment lab --format html --output copy.html --case one
    page_of '1 2 3\n' '1\n2\n3\n' <"$FIXTURES/steps/list.c"
    cmp first.html steps.html
    expect_json data '[.playback | .. | numbers, (strings | tonumber?)] | max < 1000'
}

test_nothing_of_a_hidden_case_is_in_the_page_of_check_or_of_replay() {
    mkdir -p lab class/ann
    echo 31337 >lab/secret.in
    echo 42424 >lab/secret.out
    SETTING='hidden = secret' page_of '1\n' '1! = 0\n' <"$FIXTURES/steps/recursion.c"
    cp p.c class/ann
    cgrade grade class --assignment lab --out results >/dev/null
    cgrade replay results ann --format html >replay.html || :
    for page in steps.html replay.html; do
        data_of $page
        expect_json data '.playback.case == "one" and (.is_played | not) and (.playback.steps | length) > 5'
        for word in 31337 42424 secret; do expect_no_text $page $word; done
    done
    expect_exit 2 cgrade replay results ann secret --format html
    expect_no_text stdout 31337
}

test_a_failed_unit_test_is_played_without_the_code_of_the_tests() {
    mkdir lab
    printf '%s\n' '[assignment]' 'source = p.c' 'tests = tests.c' >lab/assignment.ini
    echo 'struct tally { int count; }; void add(struct tally *t) { t->count += 2; }' >p.c
    cat >lab/tests.c <<'C'
#include <check.h>
#include "p.c"
int private_global = 9;
START_TEST(adds_one) { struct tally private_local = {40}; add(&private_local); ck_assert_msg(private_global + 32 == private_local.count, "no"); }
END_TEST
int main(void)
{
    Suite *suite = suite_create("all");
    TCase *group = tcase_create("core");
    tcase_add_test(group, adds_one);
    suite_add_tcase(suite, group);
    srunner_run_all(srunner_create(suite), CK_NORMAL);
}
C
    expect_exit 1 cgrade check p.c --assignment lab --format html --output steps.html
    data_of steps.html
    expect_json data '.is_played and '"$LAST"'.sets == [{name: "t->count", value: "42"}]'
    expect_json data '.playback | any(.cells[]; map(.[1]) == ["40", "42"]) and (tostring | contains("private") | not)'
}

test_a_string_that_is_not_drawn_is_still_kept_up_to_date() {
    page_of '' '1\n' <<'C'
#include <string.h>
int main(int argc, char **argv)
{
    char *name = argv[argc - 1];
    strcpy(name, "x");
}
C
    expect_json data '.playback.cells[-1][-1][1] == "\"x\""'
}

test_a_program_that_does_not_compile_gets_a_page_that_says_why() {
    page_of '' '1\n' <<<'int main(void) { return 0 }'
    expect_json data '.playback == null and .finding.kind == "compile-error"'
}

run_tests
