#!/bin/bash
# The text report, on records made for the purpose.
. harness/tests/support/e2e.sh
. harness/tests/support/records.sh

test_a_report_gives_the_mark_then_the_first_fault_with_the_next_step() {
    render text . >report
    diff -u "$FIXTURES/records/failed.txt" report
}

test_a_grader_error_is_not_shown_as_a_zero() {
    render text grader_error >report
    expect_text report '2048.c: no mark - the grader failed'
    expect_text report 'the disk is full: free some space'
    expect_no_text report '/ 100'
}

test_an_incomplete_check_shows_no_points_and_folds_no_note() {
    render text incomplete >report
    expect_text report 'no mark - the check is incomplete'
    expect_text report 'not fully checked'
    expect_text report 'leaks went unchecked'
    expect_no_text report ' / '
}

test_each_other_status_has_its_own_first_line() {
    render text 'passed, compile_error, missing' >report
    expect_text report '2048.c: 100 / 100 - passed: all 1012 cases pass'
    expect_text report '2048.c: 0 / 100 - it does not compile'
    expect_text report '2048.c: no mark - the file is missing'
}

test_a_next_step_that_is_no_findings_hint_comes_first() {
    render text '.next_step = "Read the statement."' >report
    expect_equal "$(sed -n 3p report)" 'Next step: Read the statement.'
    expect_text report 'Hint: Stop a tile once it has merged.'
}

test_a_next_step_that_repeats_the_message_is_given_once() {
    render text 'del(.findings[0].hint) | .next_step = .findings[0].message' >report
    expect_equal "$(grep -c 'slides on' report)" 1
}

test_memory_points_lost_to_failed_cases_are_not_called_a_memory_fault() {
    render text 'del(.findings[1])' >report
    grep -q '^ *memory  *8.2 / 20 *these points rise as more cases pass' report
}

test_many_findings_are_folded() {
    render text '.findings = [.findings[range(60) % 2 + 1]] | del(.walkthrough)' >report
    expect_text report 'and 22 more findings'
    expect_text report 'and 26 more notes'
    [ "$(wc -l <report)" -le 50 ] || fail "$(cat report)"
}

test_without_a_view_the_input_and_a_diff_are_shown() {
    render text '.findings[0] |= (del(.view) | .expected = "a b\n" | .actual = "a\tb")' >report
    expect_text report '| 4 2 2'
    expect_text report 'expected 4 | a·b↵'
    expect_text report 'yours    4 | a→b'
}

test_a_difference_far_along_a_line_stays_in_sight() {
    render text '.findings[0] |= (del(.view) | .expected = "x" * 500 + "RIGHT" + "x" * 500
        | .actual = "x" * 500 + "WRONG" + "x" * 500)' >report
    grep -A2 RIGHT report >lines
    expect_equal "$(awk 'NR == 2 { print index($0, "W") }' lines)" \
        "$(awk 'NR == 3 { print index($0, "^") }' lines)"
    expect_equal "$(wc -L <lines)" 80
}

test_the_tables_to_compare_wrap_together() {
    render text '.findings[0].view[].cells[5] = "1048576"' >report
    grep -q '^ *Start$' report
    grep -q '^ *Expected *Yours$' report
}

on_a_terminal() {
    records . >records.json
    env TERM=xterm "$@" script -qec "'$BUILD/tests/render' text <records.json" /dev/null | tr -d '\r'
}

test_colour_needs_a_terminal_and_adds_nothing_to_the_words() {
    command -v script >/dev/null || skip "there is no script(1) to make a terminal"
    on_a_terminal >coloured
    on_a_terminal NO_COLOR=1 >plain
    expect_text coloured $'\e[1;31m[8]'
    diff -u "$FIXTURES/records/failed.txt" plain
    sed $'s/\e\\[[0-9;]*m//g; s/ *$//' coloured | diff -u plain -
}

run_tests
