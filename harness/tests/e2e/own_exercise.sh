#!/bin/bash
# Exercises other than the built-in one: the worked example, and solutions.
. harness/tests/support/e2e.sh
. harness/tests/support/own_exercise.sh

EXAMPLE=$ROOT/docs/example

test_the_example_accepts_numbers_within_its_tolerance() {
    sed 's/%\.3f/%.5f/g' "$EXAMPLE/solution.c" >stats.c
    expect_exit 0 cgrade check --assignment "$EXAMPLE" --format json
    expect_json stdout '.score == 100 and .cases.total == 28 and .cases.under_valgrind == 28'
}

test_a_fault_on_a_hidden_case_costs_marks_and_shows_nothing_of_it() {
    sed 's/atof(field)/fmin(atof(field), 1000)/' "$EXAMPLE/solution.c" >stats.c
    expect_exit 1 cgrade check --assignment "$EXAMPLE" --format json
    expect_json stdout '[.groups[] | select(.score < .max_score) | .name] - ["memory"] == ["secret"]'
    expect_no_text stdout vault
    expect_no_text stdout 9876
    expect_no_text stdout large-values
}

test_library_state_does_not_cross_from_case_to_case() {
    lab_of "$OWN/everything.c"
    expect_same_both_ways 0 "$OWN/everything.c"
    expect_json fast.json '.score == 100 and .cases.under_valgrind == 4 and .cases.batched == 4'
}

test_a_solution_with_a_memory_fault_is_refused_even_when_memory_earns_nothing() {
    lab_with 'solution = leaky.c' 'hidden = *' '[points]' 'memory = 0'
    sed '/free(line)/s/.*/line = NULL;/' "$OWN/stops_early.c" >lab/leaky.c
    expect_exit 2 cgrade generate --assignment lab --out suite
    expect_text stderr "the solution 'lab/leaky.c' is refused"
    expect_text stderr 'leak at line'
    [ ! -e suite ]
}

run_tests
