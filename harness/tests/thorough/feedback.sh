#!/bin/bash
# What the first finding says of a wrong program. unit/test_cause.c has each kind of slip.
. harness/tests/support/e2e.sh

# exercise SETTING...: two cases in which a number is doubled.
exercise() {
    mkdir lab
    printf '%s\n' '[assignment]' 'source = p.c' "$@" >lab/assignment.ini
    echo 21 >lab/one.in
    echo 42 >lab/one.out
    echo 4500 >lab/two.in
    echo 9000 >lab/two.out
}

# program LINE...: the lines start at line 5, and `n` is declared.
program() {
    printf '%s\n' '#include <stdio.h>' 'int main(void)' '{' 'int n = 0;' "$@" 'return 0;' '}' >p.c
}

check() {
    expect_exit 1 cgrade check p.c --assignment lab --format json
}

test_a_prompt_is_named_with_its_line_and_the_cases_that_it_accounts_for() {
    exercise
    program 'puts("A number, please");' 'scanf("%d", &n);' 'printf("%d\n", 2 * n);'
    check
    expect_json stdout '.findings[0] | .diagnosis == "extra-prompt" and .line == 5 and .cost == 100
        and (.message | contains("all that is wrong in both"))'
}

test_an_ignored_prompt_is_not_blamed_for_a_wrong_answer() {
    exercise 'ignore = prompts'
    program 'printf("A number: ");' 'scanf("%d", &n);' 'printf("%d\n", 2 * n + 1);'
    check
    expect_json stdout '.findings[0] | .diagnosis == "off-by-one" and .line == 7'
}

test_a_warning_that_explains_the_failure_leads_and_is_not_repeated() {
    exercise
    program 'scanf("%d", &n);' 'if (n = 0) return 0;' 'printf("%d\n", 2 * n);'
    check
    expect_json stdout '.findings | length == 1 and .[0].line == 6
        and .[0].diagnosis == "assignment-in-condition"'
}

test_a_missing_ampersand_is_not_taken_for_a_missing_starting_value() {
    exercise
    program 'int m;' 'scanf("%d", m);' 'printf("%d\n", 2 * m + n);'
    check
    expect_json stdout '.findings[0].diagnosis == "missing-ampersand" and (.next_step | contains("&"))'
}

test_of_two_warnings_the_one_on_the_line_that_printed_leads() {
    exercise
    program 'scanf("%d", &n);' 'if (n < 0) printf("%d %d\n", n);' 'printf("%d\n", 0 < n < 9);'
    check
    expect_json stdout '.findings[0] | .line == 7 and (.hint | contains("a < b && b < c"))'
}

test_a_variable_that_should_have_been_read_needs_no_starting_value() {
    exercise
    program 'int m;' 'printf("%d\n", 2 * m + n);'
    check
    expect_json stdout '.next_step | contains("never reads")'
}

test_a_prompt_that_stands_twice_is_placed_where_it_was_printed() {
    exercise
    program 'if (n) { puts("A number"); scanf("%d", &n); }' 'puts("A number");' 'scanf("%d", &n);' \
        'printf("%d\n", 2 * n);'
    check
    expect_json stdout '.findings[0].line == 6'
}

# expect_cause DIAGNOSIS WORDS: of the lead and its next step.
expect_cause() {
    check
    expect_json stdout ".findings[0].diagnosis == $1 and (.next_step | contains(\"$2\"))"
}

test_a_sum_that_comes_before_its_scanf_needs_no_starting_value() {
    exercise
    program 'int m;' 'int twice = 2 * m;' 'scanf("%d", &m);' 'printf("%d\n", twice + n);'
    expect_cause '"used-before-read"' 'below line 7'
}

test_an_empty_loop_explains_the_overrun_after_it() {
    exercise
    program 'int v[2] = {0};' 'for (n = 0; n < 2; n++);' '    scanf("%d", &v[n]);' \
        'printf("%d\n", 2 * v[0]);'
    expect_cause '"empty-body"' 'belong'
}

test_a_string_in_quotes_that_is_changed_explains_the_crash() {
    exercise
    program 'char *s = "00";' "s[n] = '4';" 'scanf("%d", &n);' 'printf("%d\n", 2 * n);'
    expect_cause '"changes-a-literal"' 'an array'
}

test_a_pointer_to_nowhere_is_not_blamed_on_the_format() {
    exercise
    program 'char *s;' 'scanf("%s", s);' 'printf("%d\n", n + s[0]);'
    expect_cause null 'points nowhere'
}

test_no_slip_is_told_of_a_hidden_case() {
    exercise 'hidden = two'
    program 'scanf("%d", &n);' 'printf(n > 99 ? "%d.5\n" : "%d\n", 2 * n);'
    check
    expect_json stdout '.findings[0] | .kind == "wrong-output" and .diagnosis == null and .line == null'
    expect_no_text stdout 9000
}

test_a_wrong_exit_status_is_shown_with_the_command_line() {
    exercise
    echo 3 >lab/one.exit
    echo '--fast "a b"' >lab/one.args
    program 'scanf("%d", &n);' 'printf("%d\n", 2 * n);'
    check
    expect_json stdout '.findings[0] | (.message | contains("exit status should be 3"))
        and .command_line == "./program --fast '"'a b'"'"'
}

test_a_function_with_other_types_than_the_driver_declares_is_pointed_out() {
    exercise 'driver = driver.c'
    printf '%s\n' '#include <stdio.h>' 'double twice(int);' \
        'int main(void) { int n = 0; scanf("%d", &n); printf("%.0f\n", twice(n)); }' >lab/driver.c
    echo 'int twice(int n) { return 2 * n; }' >p.c
    check
    expect_json stdout '.next_step | contains("double twice(int)") and contains("p.c:1")'
    echo 'double Twice(int n) { return 2 * n; }' >p.c
    check
    expect_json stdout '(.findings[0].message | contains("driver.c uses"))
        and (.next_step | contains("Twice"))'
}

test_class_feedback_gives_a_command_that_needs_only_a_compiler() {
    exercise
    echo -21 >lab/one.in
    echo -42 >lab/one.out
    program 'scanf("%d", &n);' 'printf("%d\n", 3 * n);'
    mkdir -p class/ada
    cp p.c class/ada
    cgrade grade class --assignment lab --out results >log 2>&1
    local command
    command=$(sed -n 's/.*Run it again: //p' results/feedback/ada.txt)
    expect_equal "$(sh -c "$command")" -63
}

run_tests
