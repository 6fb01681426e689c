#!/bin/bash
. harness/tests/support/e2e.sh

test_the_default_suite_has_no_hole() {
    expect_exit 0 cgrade audit --format json
    expect_json stdout '[.examples[].outcome] | unique == ["caught", "passed"]'
    expect_json stdout '[.mutants[] | select(.outcome == "caught")] | length >= 150'
    expect_json stdout 'all(.mutants[]; .outcome != "undecided")'
}

test_a_pinned_reading_is_audited_with_a_program_that_follows_it() {
    expect_exit 0 cgrade audit --reading classic --no-examples --mutants 3 --format json
    expect_json stdout '(.original | startswith("right/")) and (.mutants | length == 3)'
}

run_tests
