#!/usr/bin/env bash
# A sheet of several programs under one mark.
# shellcheck disable=SC2119 # optional arguments
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh
. harness/tests/support/parts.sh

check() {
    local status=$1
    shift
    expect_exit "$status" cgrade check --assignment lab "$@"
}

test_a_part_that_is_missing_or_broken_costs_only_itself() {
    make_sheet
    program work/ex1.c 'a + b'
    program work/ex2/main.c 'a -'
    check 1 work --format json --output record
    expect_parts record . 'passed=40 compile-error=0 missing=0'
    expect_json record '.status == "failed" and .score == 40 and .max_score == 100'
    expect_json record '[.parts[].max_score] == [40, 30, 30] and ([.findings[].cost] | add) == 60'
    expect_json record '.findings[0] | .part == "ex2" and .file == "ex2/main.c"'
    expect_equal "$(grep -c '^  .* ex[123] .* / ' stdout)" 3
    expect_text stdout 'Next step'
    [ "$(wc -l <stdout)" -le 24 ]
}

test_one_part_is_checked_by_its_name_its_file_or_its_case() {
    make_sheet
    solve work
    program work/ex2/main.c '(short)(a - b)'
    check 0 work/ex1/ex1.c --format json
    expect_parts stdout . passed=40
    check 1 work --part ex2 --format json
    expect_parts stdout . failed=20
    expect_no_text stdout secret
    expect_no_text stdout 770001
    check 0 work --case ex2/two
    check 2 work --case two
    expect_text stderr --part
    check 2 work --part ex4
    expect_text stderr 'ex1, ex2, ex3'
}

test_a_file_whose_name_does_not_tell_counts_for_one_part() {
    make_sheet
    add_part ex2 ex2.c -
    program 'work/Exercise 1/main.c' 'a + b'
    program 'work/Exercise 3/main.c' 'a * b'
    : >work/ex2.c
    check 1 work --format json
    expect_parts stdout . 'passed=40 compile-error=0 passed=30'
    expect_text stdout 'is empty'
    # It passes one case of ex2 as well.
    rm work/ex2.c
    check 1 work --format json
    expect_parts stdout . 'passed=40 missing=0 passed=30'
}

test_a_file_that_passes_nothing_goes_to_a_part_that_asks_for_its_name() {
    make_sheet
    program work/main.c 'a -'
    check 1 work --format json
    expect_parts stdout . 'missing=0 compile-error=0 missing=0'
    program work/main-1.c 'a *'
    check 1 work --format json
    expect_parts stdout . 'missing=0 compile-error=0 compile-error=0'
}

test_a_bonus_part_is_not_needed_to_pass() {
    make_sheet 'ex3 = 5 bonus'
    solve work
    check 0 work --format json
    expect_json stdout '.score == 105 and .max_score == 100'
    rm -r work/ex3
    check 0 work
    expect_text stdout '100 / 100'
    expect_no_text stdout fail
    expect_no_text stdout 'Next step'
}

test_a_part_that_loses_anything_is_not_rounded_up_to_its_full_points() {
    make_sheet 'ex2 = 0.1'
    program work/ex2/main.c '(short)(a - b)'
    check 1 work/ex2 --format json
    expect_parts stdout . failed=0
}

# refused FILE LINES WORD
refused() {
    make_sheet
    printf '%b\n' "$2" >>"lab/$1"
    check 2 .
    expect_text stderr "$3"
}

test_a_setting_in_the_wrong_place_is_refused_by_name() {
    refused assignment.ini 'memory = 10' "'memory'"
    refused assignment.ini '[limits]\ncpu_ms = 50' "'cpu_ms'"
    refused assignment.ini 'ex9 = 10' "'ex9'"
    refused assignment.ini 'ex2 = 60' "'ex3'"
    refused assignment.ini 'ex3 = 10 by hand' "'ex3'"
    refused ex2/assignment.ini 'style = 10 by hand' "'style'"
    refused ex2/assignment.ini '[late]\npenalty = 5' "'penalty'"
    refused ex2/assignment.ini '[assignment]\nparts = a' "'parts'"
    rm -r lab/ex2
    check 2 .
    expect_text stderr lab/ex2/assignment.ini
}

test_a_canvas_download_gets_one_column_and_only_a_changed_part_runs_again() {
    make_sheet
    program in/leeana_11_901_ex1-1.c 'a + b'
    program in/leeana_11_902_main.c 'a * b'
    program in/leeana_11_903_main-1.c 'a - b'
    program in/wubo_12_904_ex1.c 'a + b'
    program in/wubo_12_905_main.c 'a * b'
    program in/wubo_12_906_main-1.c 'a - 2 * b'
    program in/ohcy_13_907_main.c 'a * b'
    printf '%s\n' 'Student,ID,Sheet (1)' 'Points Possible,,10' '"Lee, Ana",11,' '"Wu, Bo",12,' \
        '"Oh, Cy",13,' '"Ng, Di",14,' >export.csv
    grade 0 in --gradebook export.csv
    expect_marks '11=100 12=80 13=30 14=missing'
    expect_upload '11=10.00 12=8.00 13=3.00'
    expect_parts out/results.json '.submissions[2]' 'missing=0 missing=0 passed=30'
    expect_no_text out/feedback secret

    before=$(count_runs)
    program again/ohcy_13_908_ex1.c 'b + a'
    regrade 0 again
    expect_marks '11=100 12=80 13=70 14=missing'
    expect_equal "$(count_runs)" $((before + 1))
    expect_words out/feedback/13.txt 'ex3: This part is from another'

    sed -i 's/ex1 = 40/ex1 = 20/' lab/assignment.ini
    without_programs 0 cgrade grade --out out
    expect_marks '11=100 12=73.3 13=60 14=missing'
}

test_a_part_with_a_pattern_takes_its_own_folder_and_no_report_is_headed_with_one() {
    make_sheet
    sed -i 's/^source = .*/sources = *.c/' lab/ex[23]/assignment.ini
    solve work
    mv work/ex2/main.c work/ex2/minus.c
    check 0 work
    expect_exit 0 cgrade check work/ex2 --assignment lab/ex2
    expect_text stdout 'ex2: 100'
}

test_init_starts_a_sheet() {
    expect_exit 0 cgrade init lab --shape sheet
    diff -r lab "$ROOT/docs/example-sheet"
    check 0 lab/ex2/solution.c
}

run_tests
