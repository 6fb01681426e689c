#!/bin/bash
# The formats for CI systems and grading services, read back by real readers.
. harness/tests/support/e2e.sh
. harness/tests/support/records.sh

export CLASSROOM=cs1 ASSIGNMENT=lab4 SUBMISSION_TAG=submit/1 REVIEW_URL=
export COMMIT_URL=https://example.org/commit RELEASE_URL=https://example.org/release

expect_xpath() {
    expect_equal "$(xmllint --xpath "$1" report)" "$2"
}

no_seed_or_failed_case_is_shown_in() {
    GITHUB_STEP_SUMMARY=summary render "$1" . >report
    [ ! -e summary ] || cat summary >>report
    expect_text report merging
    expect_no_text report 987654321
    expect_no_text report secret-case
}
for_each no_seed_or_failed_case_is_shown_in text junit tap github gradescope classroom50

no_workflow_command_can_be_forged_in() {
    render "$1" hostile >report
    expect_text report forged
    expect_no_text report '##['
    expect_no_text report $'\r'
    expect_no_text report $'\e'
    grep -Ev '^::(error|warning|notice) (file|title)=' report | sed $'s/\xC2\xA0/ /g' >others
    ! grep -E '^\s*::' others || fail "these lines are commands"
}
for_each no_workflow_command_can_be_forged_in text json junit tap github gradescope classroom50

a_flood_is_cut_short_in() {
    render "$1" flooded >report
    expect_text report '(cut short)'
    iconv -f UTF-8 -t UTF-8 report >/dev/null
    [ "$(wc -c <report)" -lt 200000 ] || fail "$(wc -c <report) bytes"
}
for_each a_flood_is_cut_short_in junit tap gradescope

test_json_keeps_text_that_looks_like_a_command() {
    render json '.next_step = "##[x] ::y"' >report
    expect_json report '.next_step == "##[x] ::y"'
}

test_an_unknown_format_names_the_known_ones() {
    expect_exit 2 render yaml .
    expect_text stderr "unknown format 'yaml': choose one of text, json, junit"
}

test_junit_has_a_case_for_each_group_and_the_report_in_each_failure() {
    render junit . >report
    expect_xpath 'count(//testcase) = //testsuite/@tests and count(//failure) = //testsuite/@failures' true
    expect_xpath 'count(//failure)' 4
    expect_xpath 'count(//testcase[@name="sliding"]/failure)' 0
    expect_xpath 'contains(//testcase[@name="memory"]/failure, "2048.c:3: index 4")' true
    expect_xpath 'string(//property[@name="score"]/@value)' 61.3
}

test_junit_names_are_unique_and_hold_no_package() {
    render junit '.id = "a.b" | .groups[].name = "adjustment"' >report
    expect_xpath 'count(//testcase[@name = preceding-sibling::testcase/@name])' 0
    expect_xpath 'string(//testcase/@classname)' a_b
}

test_junit_stays_well_formed() {
    render junit hostile >report
    expect_xpath 'count(//testcase)' 6
    expect_xpath 'contains(//failure, "</script>")' true
}

junit_gives_an_error_and_no_score_for() {
    render junit "$1" >report
    expect_xpath 'concat(count(//error), count(//failure), count(//property[@name="score"]))' 100
}
for_each junit_gives_an_error_and_no_score_for grader_error incomplete

test_prove_passes_a_pass() {
    render tap passed >report
    expect_exit 0 prove -e cat report
    expect_text stdout 'Tests=4,'
}

prove_reads_and_fails() {
    render tap "$1" >report
    expect_exit 1 prove -e cat report
    expect_text stdout 'Failed test'
    expect_no_text stdout 'Parse errors'
}
for_each prove_reads_and_fails . hostile compile_error missing incomplete 'passed|.status="failed"'

test_prove_gives_up_on_a_grader_error() {
    render tap grader_error >report
    expect_exit 255 prove -e cat report
    expect_text stdout 'The grader failed'
}

test_github_annotates_the_lines_from_the_top_of_the_repository() {
    mkdir -p 'a,b/lab'
    touch 'a,b/lab/2048.c'
    (cd 'a,b' && GITHUB_WORKSPACE=$OLDPWD render github '.findings[1].message = "100%\nsure"') >report
    expect_text report '::error file=a%2Cb/lab/2048.c,line=3,title=Out of bounds::2048.c:3: 100%25%0A'
    expect_text report '::warning file=a%2Cb/lab/2048.c,line=2,title=Note::'
    expect_text report '::notice title=cgrade::61.3 / 100'
}

test_github_annotates_the_file_that_a_finding_is_in() {
    mkdir lab
    render github '.findings[1].file = "list.c" | ., .source_path = "lab"' >report
    expect_equal "$(grep -c '^::error file=lab/list.c,line=3,' report)" 2
}

test_a_mark_that_is_awaited_fails_no_test() {
    render tap 'passed | .max_score = 110
        | .groups += [{name: "style", max_score: 10, by_hand: true, awaited: true}]' >report
    expect_exit 0 prove -e cat report
    expect_text report 'ok 5 - style # SKIP 0 / 10, still to be marked by hand'
}

test_github_keeps_within_its_limits() {
    GITHUB_STEP_SUMMARY=summary render github flooded >report
    expect_equal "$(grep -c '^::error' report)" 10
    sed -n 's/%\(25\|0A\)/./g; s/^::error[^:]*:://p' report >messages
    [ "$(LC_ALL=C awk 'length > 4096' messages)" = "" ] || fail "a message is too long"
    [ "$(wc -c <summary)" -lt 524288 ] || fail "the summary has $(wc -c <summary) bytes"
}

test_the_step_summary_is_appended_and_opens_with_the_mark() {
    echo earlier >summary
    GITHUB_STEP_SUMMARY=summary render github . >report
    expect_equal "$(head -n 2 summary)" $'earlier\n## 61.3 / 100 - 172 of 1012 cases fail'
    expect_text summary '| merging | ❌ failed | 12.9 / 20, 171 of 500 cases fail |'
}

test_text_in_the_step_summary_stays_text() {
    GITHUB_STEP_SUMMARY=summary render github hostile >report
    awk 'fence { if (/^ ? ? ?`+ *$/ && length($1) >= fence) fence = 0; next }
        /^```+text$/ { fence = length - 4; next } 1' summary >prose
    expect_text prose 'How it ran'
    expect_no_text prose '<'
    expect_equal "$(grep -c '^#' prose)" 1
    expect_equal "$(sed -n 's/\\.//g; /^|/s/[^|]//gp' prose | sort -u)" '||||'
}

test_a_step_summary_that_cannot_be_written_is_an_error() {
    GITHUB_STEP_SUMMARY=no/such/file expect_exit 3 render github .
    expect_text stderr "cannot write the step summary 'no/such/file'"
}

test_github_shows_a_grader_error_as_an_error() {
    render github grader_error >report
    expect_text report '::error title=cgrade::no mark'
}

gradescope_tests_add_up_for() {
    render gradescope "$1" >report
    expect_json report ".score == ($(jq .score records.json) // 0) and .output_format == \"text\"
        and ([.tests[].score * 10 | round] | add) == (.score * 10 | round)
        and ([.tests[].max_score] | add) == $(jq .max_score records.json)"
}
for_each gradescope_tests_add_up_for . passed compile_error missing floored capped hostile hand_marked

gradescope_gets_no_score_for() {
    render gradescope "$1" >report
    expect_json report '(has("score") or has("tests") | not) and (.output | contains("no mark"))'
}
for_each gradescope_gets_no_score_for grader_error incomplete

classroom50_scores_are_whole_and_add_up_for() {
    render classroom50 "$1" >report
    expect_json report ".score == ($(jq .score records.json) // 0 | floor) and .\"max-score\" == $(jq .max_score records.json)
        and ([.tests[].score] | add) == .score and ([.tests[].\"max-score\"] | add) == .\"max-score\"
        and all(.tests[]; .score == (.score | floor) and 0 <= .score and .score <= .\"max-score\")"
}
for_each classroom50_scores_are_whole_and_add_up_for . passed compile_error missing floored capped hand_marked

test_classroom50_does_not_round_a_failed_group_up_to_full() {
    render classroom50 'passed | .status = "failed" | .score = 62.6
        | .groups[1].score = 19.9 | .groups[2].score = 12.7 | .groups[3].score = 0' >report
    expect_json report '[.tests[].score] == [30, 19, 13, 0]'
}

test_classroom50_counts_tenths_where_whole_points_are_too_coarse() {
    render classroom50 'plain | .score = 0.7 | .max_score = 1
        | .groups = [.groups[1] | .score = 0.7 | .max_score = 1]' >report
    expect_json report '.score == 7 and ."max-score" == 10'
}

test_classroom50_takes_its_identity_from_the_host() {
    OWNER='' ASSIGNMENT_TYPE='' render classroom50 . >report
    expect_json report 'del(.tests, .datetime) == {schema: "classroom50/result/v1", classroom: "cs1",
        assignment: "lab4", submission: "submit/1", commit: "https://example.org/commit",
        release: "https://example.org/release", review: "https://example.org/commit",
        score: 61, "max-score": 100} and (.datetime | fromdate > 0)'
    SUBMISSION_TAG='' expect_exit 2 render classroom50 .
    expect_text stderr SUBMISSION_TAG
}

classroom50_gets_no_result_for() {
    expect_exit 3 render classroom50 "$1"
    [ ! -s stdout ] || fail "$(cat stdout)"
}
for_each classroom50_gets_no_result_for grader_error incomplete

run_tests
