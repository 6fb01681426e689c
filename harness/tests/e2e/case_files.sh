#!/usr/bin/env bash
# Expected standard error, and files in an assignment's folder that are no expectations.
# shellcheck disable=SC2119 # the lab and the package need no further settings here
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

# write_lab's exercise, in which 0 is an error.
write_strict_lab() {
    write_lab
    echo 0 >lab/cases/zero.in
    : >lab/cases/zero.out
    printf 'nothing to halve\r\n' >lab/cases/zero.err
    echo 3 >lab/cases/zero.rc
    echo 'far too large' >lab/cases/secret.err
}

# write_strict FILE STATEMENT: it does that for 0.
write_strict() {
    write_half "$1" "if (!n) { $2; return 3; }
    if (n > 9999) fputs(\"${LARGE:-far too large}\", stderr);
    printf(\"Half: %.1f\\n\", n / 2.0);"
}

test_a_student_is_shown_how_standard_error_differs() {
    write_strict_lab
    write_strict half.c 'fputs("nothing to halve\n", stderr)'
    expect_exit 0 cgrade check --assignment lab
    write_strict half.c 'fputs("nothing to divide\n", stderr)'
    expect_exit 1 cgrade check --assignment lab --format json
    expect_json stdout '.findings[0].message | test("standard error.*nothing to halve.*nothing to divide")'
    write_strict half.c 'puts("nothing to halve")'
    expect_exit 1 cgrade check --assignment lab
    expect_text stdout 'fprintf(stderr'
}

test_the_standard_error_of_a_hidden_case_reaches_no_student() {
    write_strict_lab
    LARGE='quite vast' write_strict half.c 'fputs("nothing to halve\n", stderr)'
    expect_exit 1 cgrade check --assignment lab --format json --output report.json --verbose
    expect_exit 0 cgrade grade half.c --assignment lab --out results
    for file in report.json results/feedback; do
        expect_no_text $file 'too large'
        expect_no_text $file 'quite vast'
    done
}

test_a_package_has_the_expected_errors_and_its_basic_check_compares_them() {
    write_strict_lab
    make_repo
    expect_equal "$(cat repo/samples/zero.err repo/samples/zero.exit)" $'nothing to halve\n3'
    expect_no_text repo 'far too large'
    write_strict repo/half.c 'fputs("nothing to divide\n", stderr)'
    expect_exit 1 as_student sh repo/grader/basic-test.sh --case zero
    expect_text stdout 'standard error'
    write_strict repo/half.c 'fputs("nothing to  halve", stderr)'
    expect_exit 0 as_student sh repo/grader/basic-test.sh --case zero
}

test_a_class_below_the_assignment_gives_no_cases_on_a_later_run_either() {
    write_lab
    mkdir lab/class
    cp right.c lab/class/alee.c
    echo 2 >lab/class/mine.in
    echo 'It is 1' >lab/class/mine.out
    expect_exit 2 cgrade doctor --assignment lab
    expect_text stderr class/mine.in
    expect_exit 0 cgrade grade lab/class --assignment lab --out lab/results
    expect_exit 0 cgrade grade --out lab/results
    expect_text lab/results/feedback/alee.txt '100 / 100'
}

test_a_solutions_log_is_not_expected_beside_the_file_that_is_asked_for() {
    cp -r "$ROOT/docs/example-files" lab
    cp lab/solution.c number.c
    sed -i 's/^    int line = 0;/& fclose(fopen("trace.log", "w"));/' lab/solution.c
    expect_text lab/solution.c trace.log
    expect_exit 0 cgrade check --assignment lab
    sed -i 's/fopen(argv\[2\]/fopen("numbered.txt"/' number.c
    expect_exit 1 cgrade check --assignment lab
    expect_text stdout 'two words.txt'
}

test_an_expected_status_counts_under_either_reading() {
    mkdir lab
    printf '%s\n' '[assignment]' 'exercise = 2048' 'random_count = 0' 'skip = sweep sequences target' >lab/assignment.ini
    printf '%s\n' '2 2 4 0' '0 0 0 0' '0 0 0 0' '0 0 0 0' L 8 >lab/mine.in
    reference <lab/mine.in >lab/mine.out
    echo 3 >lab/mine.exit
    for program in "$ROOT/reference/2048.c" "$(grep -lx ' \* reading: classic' "$ROOT"/testcases/programs/right/*.c | head -1)"; do
        expect_exit 1 cgrade check "$program" --assignment lab --format json
        expect_json stdout '.failed_cases == ["mine"]'
    done
}

run_tests
