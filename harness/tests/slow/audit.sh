#!/bin/bash
. harness/tests/support/e2e.sh

# The hash of the model answer and the cases that the whole audit last passed with.
AUDITED=5f0a1b2669cd997b

# Each mutant takes a second, so a sample will do until the model answer or a case changes.
# examples.sh grades the examples on this suite.
test_the_default_suite_has_no_hole() {
    local now most=500 least=150
    expect_exit 0 cgrade generate --out cases
    now=$(find cases -type f | LC_ALL=C sort | xargs cat "$ROOT/reference/2048.c" | sha256sum | cut -c-16)
    if [ "$now" != $AUDITED ]; then
        echo "# Auditing every mutant. If that passes, set AUDITED=$now in $0" >&3
    elif [ -z "${FULL:-}" ]; then
        most=16 least=12
    fi
    expect_exit 0 cgrade audit --no-examples --mutants $most --format json
    expect_json stdout "[.mutants[] | select(.outcome == \"caught\")] | length >= $least"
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

run_tests 3>&2
