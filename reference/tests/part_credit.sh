#!/usr/bin/env bash
. harness/tests/support/e2e.sh

test_a_search_that_always_succeeds_costs_most_in_the_target_group() {
    sed 's/is not formed/is formed/' "$ROOT/reference/2048.c" >2048.c
    expect_exit 1 cgrade check --format json
    expect_json stdout '.groups[] | select(.name == "sliding") | .passed == 0 and .score == 7'
    expect_json stdout '.groups[] | select(.name == "target") |
        .score == (100 * .passed / .total | floor) / 10'
    expect_json stdout '.score > 55 and .score < 80'
}

test_a_functions_finding_is_at_its_definition() {
    local program=$ROOT/testcases/programs/wrong/exists-returns-early.c line
    line=$(grep -n '^int exists(.*)$' "$program" | cut -d: -f1)
    expect_exit 1 cgrade check "$program" --format json
    expect_json stdout "[.findings[] | select(.kind == \"function\") | .line] == [$line]"
}

run_tests
