#!/bin/bash
# What `cgrade check` makes of its options, on a real run of a small exercise.
# shellcheck disable=SC2016 # the backquotes are the report's
. harness/tests/support/e2e.sh

# lab [SETTING]: an assignment, and a program that is wrong for 2.
lab() {
    mkdir -p lab/cases
    printf '[assignment]\ntitle = Twice\nsource = twice.c\n%s\n' "${1:-hints = yes}" >lab/assignment.ini
    for n in 1 2; do
        echo $n >lab/cases/$n.in
        echo $((2 * n)) >lab/cases/$n.out
    done
    printf '#include <stdio.h>\nint main(void) {\n    int n = 0;\n    scanf("%%d", &n);\n%s\n}\n' \
        '    printf("%d\n", n + 1);' >twice.c
}

test_one_screen_is_the_default_and_a_file_gets_the_whole_report() {
    lab
    expect_exit 1 cgrade check --assignment lab --output whole
    expect_text stdout 'Add `--verbose`'
    expect_text stdout '`--hint` looks'
    expect_no_text stdout containment
    expect_exit 1 cgrade check --assignment lab --verbose
    expect_text stdout containment
    diff stdout whole
}

test_the_starter_is_told_of_make_and_not_of_options() {
    lab
    CGRADE_STARTER=1 expect_exit 1 cgrade check . --assignment lab
    expect_text stdout '`make hint` looks'
    expect_text stdout 'Add `VERBOSE=1`'
    expect_text stdout 'Run it again: make test CASE=2'
    expect_no_text stdout ' --'
}

test_one_case_passes_or_fails() {
    lab
    expect_exit 0 cgrade check twice.c --assignment lab --case 1
    expect_equal "$(cat stdout)" 'twice.c: PASS - the one case passes'
    expect_exit 1 cgrade check twice.c --assignment lab --case 2
    expect_equal "$(head -n 1 stdout)" 'twice.c: FAIL - the one case fails'
}

test_hints_that_are_turned_off_are_neither_offered_nor_given() {
    lab 'hints = no'
    expect_exit 1 cgrade check --assignment lab
    expect_no_text stdout --hint
    expect_exit 2 cgrade check --assignment lab --hint
    expect_text stderr 'hints are turned off for this assignment'
}

test_a_hint_needs_every_case() {
    lab
    expect_exit 2 cgrade check --assignment lab --hint --case 2
    expect_text stderr 'a hint is proved on every case'
}

run_tests
