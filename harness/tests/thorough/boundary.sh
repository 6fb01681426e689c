#!/bin/bash
# A program that is off by one is told where, if a trial run bears that out.
# shellcheck disable=SC2016 # the reports quote code in backquotes
. harness/tests/support/lead.sh

sum_of_squares() {
    lead_of '2\n' '5\n' '3\n' '14\n' '4\n' '30\n' <<C
int main(void) {
    int n = 0, sum = 0;
    scanf("%d", &n);
    for ($1; i++)
        sum += i * i;
    printf("%d\n", sum);
}
C
}

test_a_loop_that_stops_too_soon_is_named() {
    sum_of_squares 'int i = 1; i < n'
    expect_text lead 'off-by-one at 5'
    expect_text lead 'one turn too soon, when the two sides of `i < n` are equal'
    expect_text lead 'every case that you can see'
    expect_no_text stdout '<='
}

test_a_loop_that_runs_too_long_is_named() {
    sum_of_squares 'int i = 1; i <= n + 1'
    expect_text lead 'one turn too many'
}

test_a_counter_that_starts_too_late_is_named() {
    sum_of_squares 'int i = 2; i <= n'
    expect_text lead '`i` starts one too high'
}

test_a_loop_that_is_two_turns_off_is_not_said_to_be_one_off() {
    sum_of_squares 'int i = 1; i < n - 1'
    expect_no_text lead 'trial'
}

test_hidden_cases_take_no_part_in_the_trial() {
    SETTING='hidden = case3' sum_of_squares 'int i = 1; i < n'
    expect_no_text lead 'trial'
}

letters() {
    lead_of "$@" <<'C'
int main(void) {
    int mark = 0;
    scanf("%d", &mark);
    if (mark > 90)
        puts("A");
    else if (mark > 80)
        puts("B");
    else
        puts("C");
}
C
}

test_the_comparison_that_mistakes_the_equal_case_is_named_in_a_chain() {
    letters '90\n' 'A\n' '95\n' 'A\n' '85\n' 'B\n'
    expect_text lead 'equal-case at 5'
    expect_text lead '`mark > 90` is false when its two sides are equal'
}

test_one_of_two_such_comparisons_is_not_said_to_be_all() {
    letters '90\n' 'A\n' '95\n' 'A\n' '85\n' 'B\n' '80\n' 'B\n'
    expect_text lead 'equal-case at 5'
    expect_no_text lead 'every case that you can see'
}

test_a_change_that_breaks_another_case_is_no_proof() {
    lead_of '0 1\n' 'yes\n' '0 2\n' 'no\n' '5 5\n' 'yes\n' <<'C'
int main(void) {
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    puts(a > 0 ? "yes" : "no");
}
C
    expect_no_text lead 'trial'
}

test_a_trial_that_passes_outweighs_a_pitfall() {
    lead_of '0\n' 'yes\n' '1\n' 'yes\n' '-1\n' 'no\n' <<'C'
int main(void) {
    int n = 0, calls = 0;
    scanf("%d", &n);
    calls =+ n;
    puts(calls > 0 ? "yes" : "no");
}
C
    expect_text lead 'equal-case at 6'
}

test_a_prompt_does_not_hide_a_loop_that_is_off_by_one() {
    lead_of '2\n' '3\n' '3\n' '6\n' '4\n' '10\n' <<'C'
int main(void) {
    int n = 0, sum = 0;
    printf("Enter n: ");
    scanf("%d", &n);
    for (int i = 1; i < n; i++)
        sum += i;
    printf("%d\n", sum);
}
C
    expect_text lead 'one turn too soon'
}

test_a_count_that_is_one_off_is_not_put_down_to_a_bound_that_was_tried() {
    lead_of 'a  b\n' '2\n' 'c  d e\n' '3\n' 'f\n' '1\n' <<'C'
int main(void) {
    int words = 0;
    for (int c; (c = getchar()) != EOF;)
        if (c <= ' ')
            words++;
    printf("%d\n", words);
}
C
    expect_text lead 'one too many'
    expect_no_text lead '< or <='
}

test_a_start_that_mends_only_some_cases_is_taken_for_chance() {
    lead_of '1\n' '2\n' '2\n' '3\n' '9\n' '40\n' <<'C'
int main(void) {
    int n = 0, count = 0;
    scanf("%d", &n);
    while (n--)
        count++;
    printf("%d\n", count);
}
C
    expect_no_text lead 'trial'
}

run_tests
