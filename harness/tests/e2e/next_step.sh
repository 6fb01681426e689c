#!/bin/bash
# The next step fits the mistake, and guesses no further than the run bears out.
# shellcheck disable=SC2016 # the reports quote code in backquotes
. harness/tests/support/lead.sh

test_a_wrong_sign_is_put_down_to_the_branch_that_gave_it() {
    lead_of '5\n' '5\n' '7\n' '7\n' <<'C'
int main(void) {
    int n = 0, adds = 0, sum = 0;
    scanf("%d", &n);
    if (adds)
        sum += n;
    else
        sum -= n;
    printf("%d\n", sum);
}
C
    expect_text lead 'because `adds` (line 5) was false'
    expect_no_text lead 'subtraction'
}

test_a_text_that_no_case_expects_is_said_to_be_so() {
    lead_of '1 2\n' '2\n' '4 3\n' '4\n' '5 5\n' '5\n' <<'C'
int main(void) {
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    if (a != b)
        printf("%d\n", a > b ? a : b);
    else
        puts("equal");
}
C
    expect_text lead 'No case that you can see expects "equal"'
}

test_a_missing_separator_is_not_put_down_to_the_value_after_it() {
    lead_of '' '10:05\n' <<'C'
int main(void) {
    int hours = 10, minutes = 5;
    printf("%d", hours);
    printf("%02d\n", minutes);
}
C
    expect_text lead 'punctuation at 4'
    expect_text lead 'lacks a ":"'
}

test_a_program_that_copies_its_input_is_not_told_to_end_each_item_with_a_newline() {
    SETTING='compare = exact' lead_of 'a b\nc' 'a b\nc' <<'C'
int main(void) {
    for (int c; (c = getchar()) != EOF;)
        putchar(c <= ' ' ? ' ' : c);
}
C
    expect_text lead 'print the one that you read'
}

test_a_silent_program_whose_texts_no_case_expects_may_be_for_another_exercise() {
    lead_of 'ab' 'AB\n' 'c' 'C\n' 'd' 'D\n' <<'C'
int main(void) {
    for (int c; (c = getchar()) != EOF;)
        if (c == '\n')
            puts(c % 9 ? "odd" : "even");
}
C
    expect_text lead 'your program for this exercise'
    expect_no_text lead 'EOF'
}

test_a_list_as_long_as_the_answer_should_have_been_counted() {
    lead_of '8\n' '4\n' '9\n' '3\n' <<'C'
int main(void) {
    int n = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        if (n % i == 0)
            printf("%d\n", 10 * i);
}
C
    expect_text lead 'count them'
}

test_a_string_with_a_gap_is_told_which_index_to_use() {
    lead_of '' 'a\n' <<'C'
int main(void) {
    char s[8];
    s[0] = 'a';
    s[2] = '\0';
    puts(s);
}
C
    expect_text lead 'has a gap'
}

test_a_search_that_leaves_its_array_is_told_to_stop() {
    lead_of '' '4\n' <<'C'
int main(void) {
    int v[4] = {1, 1, 1, 1}, i = 0;
    while (v[i] == 1)
        i++;
    printf("%d\n", i);
}
C
    expect_text lead 'Nothing in this condition stops the loop'
}

test_a_value_that_was_never_beaten_has_its_start_doubted() {
    lead_of '5000\n' '5000\n' <<'C'
int main(void) {
    int x, least = 1000;
    while (scanf("%d", &x) == 1)
        if (x < least)
            least = x;
    printf("%d\n", least);
}
C
    expect_text lead 'the value that `least` starts with'
}

test_a_loop_that_is_idle_on_one_of_a_few_failing_cases_is_named() {
    lead_of '4\n' '0\n' '49\n' '0\n' '5\n' '1\n' '7\n' '1\n' '30\n' '0\n' <<'C'
int main(void) {
    int n = 0, is_prime = 1;
    scanf("%d", &n);
    for (int i = 2; i * i + 1 < n; i++)
        is_prime &= n % i != 0;
    printf("%d\n", is_prime);
}
C
    expect_text lead 'idle-loop at 5'
}

run_tests
