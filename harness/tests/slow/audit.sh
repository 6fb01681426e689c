#!/bin/bash
. harness/tests/support/e2e.sh

# examples.sh grades the examples on this suite.
test_the_default_suite_has_no_hole() {
    expect_exit 0 cgrade audit --no-examples --format json
    expect_json stdout '[.mutants[] | select(.outcome == "caught")] | length >= 150'
    expect_json stdout 'all(.mutants[]; .outcome != "undecided")'
}

test_a_pinned_reading_is_audited_with_a_program_that_follows_it() {
    expect_exit 0 cgrade audit --reading classic --no-examples --mutants 3 --format json
    expect_json stdout '(.original | startswith("right/")) and (.mutants | length == 3)'
}

test_one_case_passes_the_right_examples_and_misses_wrong_ones() {
    mkdir cases
    printf '2 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\nL\n4\n' >cases/pair.in
    reference <cases/pair.in >cases/pair.out
    expect_exit 1 cgrade audit --cases cases --mutants 1 --reading stated --format json
    jq '.examples | map({(.name): .outcome}) | add' stdout >outcomes
    expect_json outcomes '."right/globals.c" == "passed" and ."right/atexit.c" == "skipped" and
        ."wrong/directions-swapped.c" == "caught" and ."wrong/first-move-only.c" == "hole"'
}

run_tests
