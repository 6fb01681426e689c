#!/bin/bash
# More of e2e/own_exercise.sh: the fast path against --isolate, refusals and secrets.
. harness/tests/support/e2e.sh
. harness/tests/support/own_exercise.sh

EXAMPLE=$ROOT/docs/example

gets_full_marks_both_ways() {
    lab_of "$OWN/$1.c"
    expect_same_both_ways 0 "$OWN/$1.c"
}
for_each gets_full_marks_both_ways seeds_sometimes tests_errno counts_to_the_end stops_early

test_a_faulty_program_loses_the_same_marks_both_ways() {
    lab_of "$OWN/everything.c"
    sed 's/fabs//; s/static char line\[100\]/char line[6]/; s/sizeof line/100/' \
        "$OWN/everything.c" >main.c
    expect_same_both_ways 1 main.c
    expect_json fast.json 'any(.findings[]; .kind == "out-of-bounds")'
}

test_a_solution_answers_an_input_of_ones_own() {
    printf 'mine,1,3\r\n' >mine.txt
    sed 's/squares \/ count/squares/' "$EXAMPLE/solution.c" >stats.c
    expect_exit 1 cgrade check --assignment "$EXAMPLE" --input mine.txt --format json
    expect_json stdout '.findings[0].expected == "mine: mean 2.000, deviation 1.000\n"'
}

test_a_solution_that_disagrees_with_a_given_output_is_refused() {
    lab_with "solution = $OWN/counts_to_the_end.c"
    echo '6 3' >lab/cases/1.out
    expect_exit 2 cgrade generate --assignment lab --out suite
    expect_text stderr "'lab/cases/1.in': line 1 should be \"6 3\", but"
}

test_a_solution_that_is_absent_or_does_not_compile_is_refused() {
    lab_with 'solution = broken.c'
    expect_exit 2 cgrade generate --assignment lab --out suite
    expect_text stderr "cannot read 'lab/broken.c'"
    echo 'int main(void) { return 0 }' >lab/broken.c
    expect_exit 2 cgrade generate --assignment lab --out suite
    expect_text stderr "the solution 'lab/broken.c' is refused: compile-error at line 1"
}

test_a_solution_that_crashes_is_refused_with_the_case() {
    lab_with 'solution = crash.c'
    sed 's/if (getline(&line, &size, stdin) > 0)/getline(\&line, \&size, stdin); if (feof(stdin)) abort();/' \
        "$OWN/stops_early.c" >lab/crash.c
    expect_exit 2 cgrade generate --assignment lab --out suite
    expect_text stderr "at line 10 on the case"
}

test_a_generator_that_hangs_is_stopped() {
    lab_with "solution = $OWN/everything.c" 'generator = sh gen.sh' 'random_count = 1'
    echo 'sleep 60' >lab/gen.sh
    expect_exit 2 cgrade generate --assignment lab --out suite
    expect_text stderr 'did not finish within 10 seconds'
}

test_a_generator_that_ignores_its_seed_gets_a_warning() {
    lab_with "solution = $OWN/everything.c" 'generator = sh gen.sh' 'random_count = 3'
    echo 'echo 1 2' >lab/gen.sh
    expect_exit 0 cgrade generate --assignment lab --out suite
    expect_text stderr 'the same input for every seed'
}

test_no_feedback_holds_a_hidden_input_or_the_private_seed() {
    local secret
    mkdir class
    sed 's/count == 0/count == 0 || !strcmp(name, "site0")/' "$EXAMPLE/solution.c" >class/random.c
    sed 's/atof(field)/fmin(atof(field), 40)/' "$EXAMPLE/solution.c" >class/wrong.c
    sed 's/^    double sum = 0/    fprintf(stderr, "%s", name); if (*name == 118) abort();\n&/' \
        "$EXAMPLE/solution.c" >class/crashes.c
    sed 's/^    double sum = 0/    if (*name == 118) printf("%f", readings[(int)readings[0]]);\n&/' \
        "$EXAMPLE/solution.c" >class/overruns.c
    expect_exit 0 cgrade grade class --assignment "$EXAMPLE" --seed 5550123 --out marks --unconfined
    expect_json marks/results.json '[.submissions[].status] == [range(4) | "failed"]'
    expect_json marks/results.json 'all(.submissions[].findings[]; .command // "" | contains("random") | not)'
    for secret in vault 9876 large-values 5550123; do
        expect_no_text marks/feedback "$secret"
    done
}

run_tests
