#!/bin/bash
# A line or a cause is named only if a run with an edit bears it out.
# shellcheck disable=SC2016 # the reports quote code in backquotes
. harness/tests/support/lead.sh

# sum_of_squares LOOP TERM: line 6 is the loop, and line 7 adds the term. Line 5 only looks wrong.
sum_of_squares() {
    lead_of '2\n' '5\n' '3\n' '14\n' '4\n' '30\n' '7\n' '140\n' <<C
int main(void) {
    int n = 0, sum = 0;
    scanf("%d", &n);
    if (n < 0 && n > 9) return 1;
    for (int i = 1; $1; i++)
        sum += $2;
    printf("%d\n", sum);
}
C
}

test_the_lead_has_the_line_and_the_cause_but_not_the_edit() {
    sum_of_squares 'i < n' 'i * i'
    expect_text lead 'off-by-one at 6'
    expect_text lead 'one turn too soon'
    expect_json stdout '.findings[0] | .proved and .steps == null'
    expect_no_text stdout '<='
}

test_a_harmless_idiom_is_not_blamed_for_another_mistake() {
    sum_of_squares 'i <= n' 'i + i'
    expect_json stdout '.findings[0] | .proved and .line == 7'
}

test_with_nothing_proved_the_steps_and_a_passing_input_are_shown() {
    sum_of_squares 'i <= n && n < 4 + (n > 99)' 'i * i * (n < 4)'
    expect_json stdout '.findings[0] | (.proved | not) and .steps and .passing_input == "2\n"'
    expect_no_text lead 'trial'
}

test_with_hints_off_only_a_named_mistake_gets_its_line() {
    SETTING='hints = no' sum_of_squares 'i <= n' 'i + i'
    expect_json stdout '.findings[0] | (.proved | not) and .line != 7'
    SETTING='hints = no' sum_of_squares 'i < n' 'i * i'
    expect_json stdout '.findings[0].proved'
}

test_a_claim_that_only_hidden_cases_prove_is_not_told() {
    SETTING='hidden = case4' sum_of_squares 'i <= n && i < 7' 'i * i'
    expect_json stdout '.findings[0] | .proved == null and .line == null'
}

test_one_case_is_held_against_the_others() {
    sum_of_squares 'i <= n' 'i + i'
    expect_exit 1 cgrade check p.c --assignment lab --case case1 --format json
    expect_json stdout '.findings[0] | .proved and .line == 7'
}

test_the_same_edit_is_tried_in_all_its_places() {
    lead_of '90\n' 'A\n' '80\n' 'B\n' '85\n' 'B\n' '10\n' 'C\n' <<'C'
int main(void) {
    int mark = 0;
    scanf("%d", &mark);
    if (mark > 90) puts("A");
    else if (mark > 80) puts("B");
    else puts("C");
}
C
    expect_text lead 'equal-case at 5'
    expect_text lead 'in 1 more place'
}

# `n == 5` for `n == 6` fits the cases, but the answer is whether n is a multiple of 3.
fits_only_the_cases() {
    lead_of '6\n' 'yes\n' '1\n' 'no\n' '20\n' 'no\n' '40\n' 'no\n' "$@" <<'C'
int main(void) {
    int n = 0;
    scanf("%d", &n);
    puts(n == 5 ? "yes" : "no");
}
C
}

test_a_guess_that_mends_one_input_is_not_told() {
    fits_only_the_cases
    expect_json stdout '.findings[0].proved == null'
}

test_further_inputs_refute_an_edit_that_only_fits_the_cases() {
    fits_only_the_cases '06\n' 'yes\n'
    expect_json stdout '.findings[0].proved'
    sed 's/n == 5/n % 3 == 0/' p.c >lab/right.c
    SETTING='solution = right.c' fits_only_the_cases '06\n' 'yes\n'
    expect_json stdout '.findings[0].proved == null'

    expect_exit 0 cgrade package student --assignment lab --out starter
    expect_exit 1 cgrade check p.c --assignment starter/grader/assignment --format json
    expect_json stdout '.findings[0].proved == null'
}

test_an_edit_that_brings_a_fault_is_no_proof() {
    lead_of '1\n' '1\n' '2\n' '2\n' '3\n' '3\n' '4\n' '4\n' <<'C'
int main(void) {
    int n = 0, count = 0, seen[3];
    scanf("%d", &n);
    for (int i = 1; i < n; i++) { seen[i - 1] = i; count++; }
    printf("%d\n", count);
}
C
    expect_no_text lead 'one turn too soon'
}

test_an_edit_that_only_hides_a_fault_is_not_its_cause() {
    lead_of '1\n' '1\n' '2\n' '2\n' '3\n' '3\n' <<'C'
int main(void) {
    int n = 0, more;
    scanf("%d,%d", &n, &more);
    printf("%d\n", n + more);
}
C
    expect_exit 1 cgrade check p.c --assignment lab --hint --format json
    expect_json stdout '.findings[0] | .diagnosis == "short-read" and .proved == null'
}

test_turning_hints_off_takes_a_line_out_of_stored_feedback() {
    sum_of_squares 'i <= n' 'i + i'
    expect_exit 0 cgrade grade p.c --assignment lab --out results
    expect_text results/feedback/p.txt 'p.c:7'
    echo 'hints = no' >>lab/assignment.ini
    expect_exit 0 cgrade grade --out results
    expect_no_text results/feedback 'p.c:7'
}

test_a_wrong_grid_gets_its_line() {
    local program=$ROOT/testcases/programs/wrong/target-at-least.c
    expect_exit 1 cgrade check "$program" --format json
    expect_json stdout '.findings[0] | .proved and .diagnosis == "target-at-least" and
        (.source_line | contains(">= target"))'
}

run_tests
