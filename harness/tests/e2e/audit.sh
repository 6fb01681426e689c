#!/bin/bash
. harness/tests/support/e2e.sh
. harness/tests/support/shapes.sh

# An assignment whose solution prints the larger of two numbers, with one case.
make_lab() {
    mkdir lab
    printf '[assignment]\nsource = max.c\nsolution = solution.c\n' >lab/assignment.ini
    cat >lab/solution.c <<'END'
#include <stdio.h>
int a, b;
int main(void)
{
    scanf("%d %d", &a, &b);
    printf("%d\n", a > b ? a : b);
    return 0;
}
END
    echo "1 2" >lab/second.in
}

test_a_hole_in_given_cases_is_shown_with_an_input() {
    make_lab
    mkdir weak
    echo "7 7" >weak/equal.in
    echo 7 >weak/equal.out
    expect_exit 1 cgrade audit --assignment lab --cases weak -j 2
    expect_text stdout "Mutants         2 of 9 caught"
    expect_text stdout "they compile to the original's code"
    expect_text stdout "pass 1 further case: evidence of equivalence, not proof"
    sed -n '/^HOLES/,$p' stdout >holes
    expect_text holes "solution.c:6"
    expect_text holes '+ printf("%d\n", a < b ? a : b);'
    expect_text holes "| 1 2"
}

test_a_survivor_is_undecided_when_there_are_no_further_cases() {
    make_lab
    echo "7 7" >lab/second.in
    expect_exit 0 cgrade audit --assignment lab --format json
    expect_json stdout '.schema == 1 and .clean and .further_cases == 0'
    expect_json stdout '.mutants[] | select(.after | contains("a < b")) | .outcome == "undecided"'
}

test_each_file_of_a_solution_is_mutated_and_no_provided_one() {
    write_library 'tests = tests.c'
    expect_exit 0 cgrade audit --assignment lab --format json
    expect_json stdout '[.mutants[].file] | unique == ["square.c", "twice.c"]'
    expect_json stdout 'any(.mutants[]; .after | contains("n - n")) and
        all(.mutants[]; (.outcome == "caught") == (.file == "twice.c"))'
}

test_a_hole_is_shown_with_its_arguments() {
    mkdir lab weak
    printf '[assignment]\nsource = a.c\nsolution = solution.c\n' >lab/assignment.ini
    echo 'int main(int argc, char **argv) { return argc > 2; }' >lab/solution.c
    echo "one 'and two'" >lab/three.args
    echo 1 >lab/three.exit
    echo 0 >weak/none.exit
    expect_exit 1 cgrade audit --assignment lab --cases weak
    expect_text stdout "arguments: one 'and two'"
}

test_cases_that_fail_the_right_program_are_refused() {
    mkdir cases
    printf '2 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\nL\n4\n' >cases/typo.in
    reference <cases/typo.in | sed 's/4 0 0 0/2 2 0 0/' >cases/typo.out
    expect_exit 2 cgrade audit --cases cases
    expect_text stderr "'typo'"
}

test_bad_usage_names_its_cause() {
    expect_exit 2 cgrade audit --format xml
    expect_text stderr "text or json"
    mkdir empty
    expect_exit 2 cgrade audit --cases empty
    expect_text stderr "no cases below 'empty'"
    printf '[assignment]\nsource = a.c\n' >empty/assignment.ini
    echo 1 | tee empty/a.in >empty/a.out
    expect_exit 2 cgrade audit --assignment empty
    expect_text stderr "solution = FILE.c"
}

run_tests
