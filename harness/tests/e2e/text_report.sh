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

test_a_next_step_that_is_no_findings_hint_is_given_beside_it() {
    render text '.next_step = "Read the statement."' >report
    expect_text report 'Next step: Read the statement.'
    expect_text report 'Try: Stop a tile once it has merged.'
}

test_a_next_step_that_repeats_the_message_is_given_once() {
    render text 'del(.findings[0].hint) | .next_step = .findings[0].message' >report
    expect_equal "$(grep -c 'slides on' report)" 1
}

test_memory_points_lost_to_failed_cases_are_not_called_a_memory_fault() {
    render text 'del(.findings[1]) | .groups[3].score = 18.2' >report
    grep -q '^ *memory  *18.2 / 20 *these points rise as more cases pass' report
}

test_many_findings_are_folded() {
    render text '.findings = [.findings[range(60) % 2 + 1]]' >report
    expect_text report 'and 30 more'
}

one_screen_ends_on_the_next_step_for() {
    render screen "$1" >report
    [ "$(wc -l <report)" -le 24 ] || fail "$(cat report)"
    [ "$(LC_ALL=C.UTF-8 wc -L <report)" -le 80 ] || fail "$(cat report)"
    grep -v '^  ' report | tail -n 1 | grep -q '^Next step: ' || fail "$(cat report)"
    expect_no_text report 'under Valgrind'
}
for_each one_screen_ends_on_the_next_step_for . compile_error grader_error flooded hand_marked \
    hinted text_diff verbose_in_every_part

test_one_screen_keeps_the_example_and_counts_what_it_leaves_out() {
    render screen '.findings += [.findings[range(20) % 2 + 1]]' >report
    expect_text report '[8] [0]'
    expect_text report '2048.c:3: index 4'
    expect_text report "Add \`--verbose\` for $((22 - $(grep -c '^2048.c:[0-9]' report))) more findings"
}

test_tables_too_tall_for_one_screen_give_way_to_the_text() {
    render screen '.findings[0].view[].cells += [range(60) | "0"]' >report
    expect_no_text report Start
    expect_text report 'yours    4 | 8·0·0'
}

test_one_screen_shows_the_first_difference_of_a_long_output() {
    render screen 'verbose_in_every_part' >report
    expect_text report 'expected  9 | right·8'
    expect_text report 'yours     9 | wrong·8'
}

test_one_case_passes_or_fails_and_has_no_points() {
    render case '(passed, .) | .cases.total = 1 | .cases.passed = (if .score == 100 then 1 else 0 end)' >report
    expect_text report '2048.c: PASS - the one case passes'
    expect_text report '2048.c: FAIL - the one case fails'
    ! grep -E '100|costs|/20' report || fail "these are points"
}

test_a_headline_names_a_fault_that_costs_nothing() {
    # shellcheck disable=SC2016 # the dollar is jq's
    render screen '(.findings[1] | del(.charges)) as $fault | passed | .findings = [$fault]' >report
    expect_equal "$(head -n 1 report)" '2048.c: 100 / 100 - right answers, but there is a memory error'
    expect_text report '(0 to 3) (costs nothing)'
    expect_text report "Next step: Check the loop's condition."
}

test_with_no_fault_a_notes_advice_is_the_next_step() {
    render screen 'passed | .attention = ["breaks-rule"] | .findings = [{kind: "note", message: "first"},
        {kind: "note", message: "goto is not allowed", hint: "Use a loop."}]' >report
    expect_text report 'right answers, but the program breaks a rule'
    expect_text report 'Note: first (costs nothing)'
    expect_equal "$(tail -n 1 report)" 'Next step: Use a loop.'
}

test_a_second_fault_of_a_kind_says_that_it_is_charged_once() {
    render text '.findings += [.findings[1] | del(.charges) | .file = "list.c" | .message = "again"]' >report
    expect_text report 'list.c:3: again (no further cost: this kind is charged once)'
}

test_a_record_without_costs_claims_none() {
    render text 'del(.findings[].charges, .findings[2])' >report
    expect_no_text report cost
}

test_a_hint_is_offered_only_where_it_could_help() {
    render screen '., compile_error' >report
    expect_equal "$(grep -c -- '--hint' report)" 2
    render screen 'passed, missing, hinted, (.cases.passed = .cases.total), (.hint_sought = true)' >report
    expect_no_text report '--hint'
    expect_equal "$(grep -c '^No hint' report)" 1
}

the_edit_of_a_hint_is_never_shown_in() {
    render "$1" hinted >report
    expect_text report 'Next step: Look at 2048.c:3.'
    expect_no_text report 'row[3]'
}
for_each the_edit_of_a_hint_is_never_shown_in screen text junit tap github gradescope

test_hand_marks_a_repair_and_lateness_each_have_their_reason() {
    render text hand_marked | tr -s ' ' >report
    expect_text report '2048.c: 43.3 / 120 so far'
    expect_text report ' style 12 / 15 marked by hand: Name the 4.'
    expect_text report '? design ? / 5 still to be marked by hand'
    expect_text report 'repair -10 a marker mended your program'
    expect_text report 'late -20 2 days late, at 10 a day'
    expect_text report '| +2048.c:3: return row[4];'
    expect_no_text report limit
}

test_a_long_command_is_broken_only_where_a_shell_allows() {
    local command
    command="printf '%s|' 'a b \\n $(printf 'x %.0s' {1..20})' \"c d\" e\\ f $(seq -s ' ' 40)"
    command+=" | tr -d $(printf 'q%.0s' {1..60}) # it's $(seq -s ' ' 40)"
    render text ".findings[0].command = $(jq -Rn --arg c "$command" '$c')" >report
    sed -n '/Run it again:/,/^$/p' report >lines
    [ "$(wc -L <lines)" -le 80 ] || fail "$(cat lines)"
    expect_equal "$(sed 's/Run it again://' lines | sh 2>&1)" "$(sh -c "$command")"
}

test_a_case_with_arguments_shows_its_command_line() {
    render screen 'text_diff | .findings[0] |= (.command_line = "./caesar 13" | .input = "")' >report
    expect_text report 'Command line: ./caesar 13'
    expect_no_text report 'Input:'
}

test_without_a_view_the_input_and_a_diff_are_shown() {
    render text text_diff >report
    expect_text report '| 4 2 2'
    expect_text report 'expected 4 | a·b↵'
    expect_text report 'yours    4 | a→b'
}

test_one_screen_has_the_passing_input_and_the_steps_that_rank_first() {
    render screen stepped >report
    grep -qE '\| 3 3 +\| 3 4$' report || fail "the inputs are not side by side: $(cat report)"
    grep -qE '12 \| a < 11 +false.*a = 77' report || fail "no last step: $(cat report)"
    expect_no_text report 'a < 0'
    [ "$(wc -l <report)" -le 24 ] || fail "more than one screen: $(cat report)"
}

test_the_whole_report_and_the_hosts_summary_have_every_step() {
    GITHUB_STEP_SUMMARY=$PWD/summary render github 'stepped | .findings[0].passing_input = "3\n4\n"' >report
    for file in report summary; do
        expect_text $file 'a < 0'
        grep -A2 'gets right' $file | grep -q '| 4$' || fail "no passing input in $file"
    done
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
