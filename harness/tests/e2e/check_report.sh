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
    expect_no_text stdout 'under Valgrind'
    expect_exit 1 cgrade check --assignment lab --verbose
    expect_text stdout 'under Valgrind'
    expect_no_text stdout seccomp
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

test_an_input_with_no_known_answer_is_checked_for_faults_and_gets_no_mark() {
    lab
    expect_exit 0 cgrade check --assignment lab --input - --format json --output record <<<41
    expect_text stdout '| 42'
    expect_text stdout 'not judged'
    expect_json record '.score == null and .cases.passed == 0 and .cases.under_valgrind == 1'
    sed -i 's/n + 1);/& int a[9], unset; if (n == 9) a[n] = 0; if (n == 7 \&\& unset) puts("");/' twice.c
    for n in 7 9; do
        expect_exit 1 cgrade check --assignment lab --input - <<<$n
        expect_text stdout 'twice.c: no mark'
        expect_text stdout 'twice.c:5: '
        expect_no_text stdout 'right answers'
    done
}

test_the_input_of_a_visible_case_has_its_answer_and_that_of_a_hidden_one_has_none() {
    lab
    expect_exit 1 cgrade check --assignment lab --input lab/cases/2.in
    expect_text stdout FAIL
    lab 'hidden = 2'
    expect_exit 0 cgrade check --assignment lab --input lab/cases/2.in
    expect_text stdout 'not judged'
}

test_an_input_brings_its_arguments_and_files() {
    lab
    mkdir mine.files
    touch mine.in
    echo "'my data'" >mine.args
    echo Q >'mine.files/my data'
    printf '#include <stdio.h>\nint main(int n, char **words) {\n%s\n}\n' \
        'FILE *f = fopen(words[1], "r"); putchar(getc(f)); return fclose(f);' >twice.c
    expect_exit 0 cgrade check --assignment lab --input mine.in
    expect_text stdout '| Q'
}

# expect_no_scratch STATUS TEXT
expect_no_scratch() {
    expect_exit "$1" cgrade check --assignment lab --verbose --format json --output record
    expect_text stdout "$2"
    expect_no_text stdout cgrade-
    expect_no_text record cgrade-
}

test_no_temporary_file_is_named_by_the_linker_or_a_checker() {
    lab 'checker = sh check.sh'
    echo 'echo "$3 is wrong"; exit 1' >lab/check.sh
    expect_no_scratch 1 'actual is wrong'
    echo 'echo "cannot read $1" >&2; exit 5' >lab/check.sh
    expect_no_scratch 3 'input'
    printf '[assignment]\nsources = twice.c other.c\n' >lab/assignment.ini
    cp twice.c other.c
    expect_no_scratch 1 'first defined here'
    echo 'extern _Thread_local int stdin; int f(void) { return stdin; }' >other.c
    expect_no_scratch 1 'TLS'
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
