#!/bin/bash
# What is said of a mistake in the logic: how the program came to its wrong answer.
# shellcheck disable=SC2016 # the reports quote code in backquotes
. harness/tests/support/lead.sh

sum_of_squares() {
    lead_of '3\n' '14\n' <<C
int main(void) {
    int n = 0, sum = 0;
    scanf("%d", &n);
    for (int i = 1; $1; i++)
        sum += i * $2;
    printf("%d\n", sum);
}
C
}

test_the_values_that_the_wrong_one_took_are_listed() {
    sum_of_squares 'i <= n' 3
    expect_text lead '`sum` was 0 (line 3), then 3, 9, 18 (line 6)'
}

test_a_loop_that_never_runs_is_named_with_its_values() {
    sum_of_squares 'i > n' i
    expect_text lead 'idle-loop at 5'
    expect_text lead '`i > n` is false from the start, with i = 1, n = 3'
}

test_a_loop_that_is_idle_only_on_the_smallest_failing_case_is_not_blamed() {
    lead_of '0\n' '0\n' '3\n' '6\n' <<'C'
int main(void) {
    int n = 0, sum = 100;
    scanf("%d", &n);
    while (n)
        sum += n--;
    printf("%d\n", sum);
}
C
    expect_text lead '`sum` got that value on line 3'
}

test_nothing_of_the_route_is_told_of_a_hidden_case() {
    SETTING='hidden = case1' sum_of_squares 'i <= n' 3
    expect_no_text stdout 18
    expect_no_text stdout '`sum`'
}

test_the_condition_that_chose_the_wrong_answer_is_named() {
    lead_of '4 2\n' 'yes\n' <<'C'
int divides(int n, int m) {
    if (m % n == 0)
        return 1;
    else
        return 0;
}
int main(void) {
    int n = 1, m = 1;
    scanf("%d %d", &n, &m);
    if (divides(n, m))
        puts("yes");
    else
        puts("no");
}
C
    expect_text lead '`divides` returned at line 6 because `m % n == 0` (line 3) was false'
    expect_text lead 'm = 2, n = 4'
}

test_a_condition_is_not_blamed_for_a_value_that_was_worked_out_wrongly() {
    lead_of '7200\n' '2 h\n' <<'C'
int main(void) {
    int seconds, hours;
    scanf("%d", &seconds);
    hours = seconds / 360;
    if (seconds > 0)
        printf("%d h\n", hours);
}
C
    expect_text lead '`hours` got that value on line 5'
}

test_input_that_is_left_unread_is_quoted() {
    lead_of '5 7 9\n' '21\n' <<'C'
int main(void) {
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
C
    expect_text lead 'without reading the rest of the input, "9"'
}

test_input_that_is_left_on_purpose_is_not_blamed() {
    lead_of '0 1 2\n' 'none\n' <<'C'
int main(void) {
    int x = 1;
    while (scanf("%d", &x) == 1)
        if (x <= 0)
            break;
    if (x <= 0)
        puts("negative");
}
C
    expect_text lead 'because `x <= 0` (line 7) was true, with x = 0'
}

test_a_loop_that_never_runs_is_found_in_a_function_that_returns_a_constant() {
    lead_of '4\n' '0\n' <<'C'
int is_prime(int n) {
    for (int i = 2; i < n / 2; i++)
        if (n % i == 0)
            return 0;
    return 1;
}
int main(void) {
    int n = 0;
    scanf("%d", &n);
    printf("%d\n", is_prime(n));
}
C
    expect_text lead 'idle-loop at 3'
}

test_a_line_that_is_read_after_the_last_is_named() {
    lead_of 'ab cd\n' 'cd\n' <<'C'
int main(void) {
    char first[9] = "", second[9] = "";
    fgets(first, 9, stdin);
    fgets(second, 9, stdin);
    puts(second);
}
C
    expect_text lead 'no-line-left at 5'
}

test_a_counted_loop_that_adds_up_eof_is_named() {
    lead_of '12' '3\n' <<'C'
int main(void) {
    int sum = 0;
    for (int i = 0; i < 100; i++)
        sum = sum + getchar() - '0';
    printf("%d\n", sum);
}
C
    expect_text lead 'ignores-eof at 5'
}

test_an_overflow_is_put_down_to_a_loop_that_ignores_eof() {
    lead_of '12' '12\n' <<'C'
int main(void) {
    int c, n = 0;
    while ((c = getchar()) != ' ')
        n = n * 10 + c - '0';
    printf("%d\n", n);
}
C
    expect_text lead 'ignores-eof at 5'
}

test_a_fraction_that_stops_a_read_is_named() {
    lead_of '1.5 2.5\n' '4\n' <<'C'
int main(void) {
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
C
    expect_text lead 'a double with %lf'
}

test_a_character_that_is_printed_as_a_string_needs_no_larger_array() {
    lead_of '' 'a\n' <<'C'
int main(void) {
    char c = 'a';
    printf("%s\n", &c);
}
C
    expect_text lead 'use %c'
}

test_a_print_that_was_passed_by_is_named_with_its_condition() {
    lead_of '105' '105' <<'C'
int main(void) {
    for (int c; (c = getchar()) != EOF;)
        if (c != '0') putchar(c);
}
C
    expect_text lead "Line 4 would have printed what comes next, but \`c != '0'\` (line 4) was false"
}

test_the_branch_for_another_character_is_not_blamed() {
    lead_of '1 a0b' '1 a0b' <<'C'
int main(void) {
    for (int c, digits = 0; (c = getchar()) != EOF;) {
        if (c == ' ')
            putchar(c);
        else if (c != '0')
            putchar(c);
        else if (digits)
            putchar(c);
    }
}
C
    expect_text lead 'Line 9 would have printed what comes next, but `digits` (line 8) was false'
}

test_a_character_that_is_still_held_at_the_end_is_named() {
    lead_of 'ab' 'ab' <<'C'
int main(void) {
    int c, last = 0;
    for (; (c = getchar()) != EOF; last = c)
        if (last)
            putchar(last);
}
C
    expect_text lead '`last` still held the next character'
}

indented_star() {
    SETTING='compare = exact' lead_of '3\n' '  *\n' <<C
int main(void) {
    int n = 0;
    scanf("%d", &n);
    for (int i = 0; $1; i++)
        putchar(' ');
    puts("*");
}
C
}

test_too_many_spaces_are_put_down_to_their_loop() {
    indented_star 'i < n'
    expect_text lead 'ran once more because `i < n` (line 5) was true, with i = 2, n = 3'
}

test_too_few_spaces_are_put_down_to_their_loop() {
    indented_star 'i < n - 2'
    expect_text lead 'Line 6 would have printed what comes next, but `i < n - 2` (line 5) was false'
}

test_a_print_that_ran_is_not_said_to_be_passed_by() {
    SETTING='compare = exact' lead_of '1\n' '  *\n' <<'C'
int main(void) {
    int n = 0;
    scanf("%d", &n);
    if (n) putchar(' ');
    puts("*");
}
C
    expect_no_text lead 'would have'
}

test_a_number_that_a_variable_holds_is_not_taken_for_a_slip_of_spacing() {
    lead_of '2\n' '1\n2\n' <<'C'
int main(void) {
    int n = 0, all = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        all = all * 10 + i;
    printf("%d\n", all);
}
C
    expect_text lead '`all` was 0 (line 3), then 1, 12 (line 6)'
}

test_a_pitfall_is_the_likely_cause() {
    lead_of '4\n' '24\n' <<'C'
int main(void) {
    int n = 0, product = 0;
    scanf("%d", &n);
    while (n)
        product *= n--;
    printf("%d\n", product);
}
C
    expect_text lead 'zero-product at 3'
    expect_text lead 'likely cause'
}

test_a_space_that_a_string_holds_is_not_sought_in_the_format() {
    SETTING='compare = exact' lead_of 'axb\n' 'ab\n' <<'C'
int main(void) {
    char s[9];
    scanf("%8s", s);
    s[1] = ' ';
    printf("%s\n", s);
}
C
    expect_text lead 'line 5 stores one'
}

test_a_prompt_that_is_not_let_off_is_told_why() {
    SETTING='ignore = prompts' lead_of '4\n' 'n is 4\n' <<'C'
int main(void) {
    int n;
    puts("N is 0"); scanf("%d", &n);
    printf("n is %d\n", n);
}
C
    expect_text lead 'taken for an answer'
    expect_json stdout '.findings[0].values // [] | length == 0'
}

test_a_failed_read_leads_the_unset_value_that_it_leaves() {
    lead_of 'ab cd\n' 'cd\n' <<'C'
int main(void) {
    char first[9], second[9];
    fgets(first, 9, stdin);
    fgets(second, 9, stdin);
    puts(second[0] == 'c' ? "cd" : "none");
}
C
    expect_text lead 'no-line-left at 5'
    expect_json stdout '.findings[1].kind == "uninitialised"'
}

test_a_string_with_a_gap_before_its_end_is_not_said_to_have_no_end() {
    lead_of '' 'ab\n' <<'C'
int main(void) {
    char s[8];
    s[0] = 'a';
    s[2] = '\0';
    puts(s);
}
C
    expect_text lead 'an element of `s` that has not been set'
    expect_no_text stdout 'with no'
}

test_a_loop_that_a_flag_ends_leaves_its_input_on_purpose() {
    lead_of '729' 'yes\n' <<'C'
int main(void) {
    int c, all = 1;
    while (all && (c = getchar()) != EOF)
        all = c == '9';
    if (!all)
        puts("no");
}
C
    expect_text lead 'because `!all` (line 6) was true'
}

test_a_null_pointer_is_named() {
    lead_of '' '1\n' <<'C'
int main(void) {
    struct node { int value; } *head = NULL;
    printf("%d\n", head->value);
}
C
    expect_text lead '`head` is NULL here'
}

test_a_flag_that_chose_the_answer_is_traced_to_where_it_was_set() {
    lead_of '729' 'yes\n' <<'C'
int main(void) {
    int c, all = 1;
    while ((c = getchar()) != EOF)
        if (c != '9')
            all = 0;
    if (all)
        puts("yes");
    else
        puts("no");
}
C
    expect_text lead "\`all\` got that value on line 6, because \`c != '9'\` (line 5) was true"
    expect_text lead "c = 55 ('7')"
}

test_a_flag_that_never_changed_is_traced_to_the_test_that_would_change_it() {
    lead_of '9\n' 'no\n' <<'C'
int main(void) {
    int n = 0, is_prime = 1;
    scanf("%d", &n);
    for (int i = 2; i < n; i++)
        if (n / i == 0)
            is_prime = 0;
    if (is_prime)
        puts("yes");
    else
        puts("no");
}
C
    expect_text lead '`is_prime` kept its value from line 3: `n / i == 0` (line 6) was never true'
    expect_text lead 'Check the condition on line 6'
}

test_a_variable_that_the_print_itself_tests_is_followed() {
    lead_of '3\n' 'even\n' <<'C'
int main(void) {
    int n = 0, sum = 0;
    scanf("%d", &n);
    while (n)
        sum += 3 * n-- + 1;
    puts(sum % 2 ? "odd" : "even");
}
C
    expect_text lead '`sum` was 0 (line 3), then 10, 17, 21 (line 6)'
}

test_the_condition_that_chose_a_wrong_value_is_named() {
    lead_of '1 5\n' '5\n' <<'C'
int main(void) {
    int a = 0, b = 0, larger;
    scanf("%d %d", &a, &b);
    if (a < b)
        larger = a;
    else
        larger = b;
    printf("%d\n", larger);
}
C
    expect_text lead 'on line 6, because `a < b` (line 5) was true, with a = 1, b = 5'
}

test_a_counter_is_followed_only_through_its_last_loop() {
    lead_of '' '1\n' <<'C'
int main(void) {
    int i, sum = 0;
    for (i = 5; i < 7; i++)
        sum += i;
    for (i = 3; i < 4; i++)
        printf("%d\n", i);
    return sum - 11;
}
C
    expect_text lead '`i` got that value on line 6'
}

test_a_string_is_followed_from_loop_to_loop() {
    lead_of 'cat\n' 'tac\n' <<'C'
void reverse(char s[], int n) {
    for (int i = 0; i < n; i++)
        s[i] = s[n - 1 - i];
}
int main(void) {
    char word[9];
    scanf("%8s", word);
    reverse(word, 3);
    printf("%s\n", word);
}
C
    expect_text lead '`word` was "cat" (line 8), then "tat" (line 4)'
}

test_an_array_is_followed_too() {
    lead_of '' '1 2 3 \n' <<'C'
int main(void) {
    int v[3] = {3, 2, 1};
    for (int i = 0; i < 2; i++) {
        int was = v[i];
        v[i] = v[i + 1];
        v[i + 1] = was;
    }
    for (int i = 0; i < 3; i++)
        printf("%d ", v[i]);
    puts("");
}
C
    expect_text lead '`v` was {3, 2, 1} (line 3), then {2, 1, 3} (line 7)'
}

test_a_second_answer_is_put_down_to_a_missing_else() {
    lead_of '95\n' 'A\n' '60\n' 'B\n' <<'C'
int main(void) {
    int mark = 0;
    scanf("%d", &mark);
    if (mark > 80)
        puts("A");
    if (mark > 50)
        puts("B");
}
C
    expect_text lead 'the `if` on line 5 had already printed'
    expect_text lead '`else if`'
    expect_no_text lead 'Delete'
}

test_an_extra_line_that_no_loop_prints_is_not_sought_in_a_loop() {
    lead_of '' 'a\n' <<'C'
int main(void) {
    puts("a");
    printf("%d\n", 6 * 7);
}
C
    expect_text lead 'extra-last-line at 4'
    expect_no_text lead 'loop'
}

test_a_newline_that_is_taken_for_a_digit_is_named() {
    lead_of '12\n' '3\n' <<'C'
int main(void) {
    int c, sum = 0;
    while ((c = getchar()) != EOF)
        sum += c - '0';
    printf("%d\n", sum);
}
C
    expect_text lead 'newline-as-digit at 5'
}

test_a_hang_is_put_down_to_a_continue_that_skips_the_step() {
    SETTING=$'[limits]\ncpu_ms = 100' lead_of '' '1\n' <<'C'
int main(void) {
    int i = 0;
    while (i < 2) {
        if (i % 2 == 0)
            continue;
        printf("%d\n", i);
        i++;
    }
}
C
    expect_text lead 'skipped-step at 4'
    expect_text lead 'line 8'
}

test_an_overflow_is_put_down_to_a_number_that_is_never_set_back() {
    lead_of '123456+123456+' '246912\n' <<'C'
int main(void) {
    int c, number = 0, sum = 0;
    while ((c = getchar()) != EOF)
        if (c == '+')
            sum += number;
        else
            number = number * 10 + c - '0';
    printf("%d\n", sum);
}
C
    expect_text lead 'not-reset at 8'
}

test_a_read_that_runs_into_the_next_array_is_not_said_to_start_before_it() {
    lead_of "$(printf 'x%.0s' {1..100}) y\n" 'y\n' <<'C'
int main(void) {
    char first[80], second[80];
    scanf("%s %s", first, second);
    puts(second);
}
C
    expect_text lead 'writes past the end of `first`'
}

test_a_loop_that_goes_past_the_end_of_a_string_is_told_so() {
    lead_of 'aba\n' '2\n' <<'C'
int main(void) {
    char s[9];
    int count = 0;
    scanf("%8s", s);
    for (int i = 0; i < 9; i++)
        if (s[i] == 'a')
            count++;
    printf("%d\n", count);
}
C
    expect_text lead "past the '\\0' that ends the string in \`s\`"
}

test_a_line_that_fills_its_array_is_named() {
    lead_of 'ab\n' 'ab\n' 'abc\n' 'abc\n' 'abcdefghijklmnop\n' 'abcdefghijklmnop\n' <<'C'
#define ROOM 16
int main(void) {
    char line[ROOM] = "";
    fgets(line, ROOM, stdin);
    fputs(line, stdout);
}
C
    expect_text lead 'has a line that fills `line` (16 characters)'
}

test_inputs_with_equal_values_are_told_from_the_others() {
    lead_of 'a b\n' 'b\n' 'd c\n' 'd\n' 'e e\n' 'e\n' 'f f\n' 'f\n' <<'C'
int main(void) {
    char a = 0, b = 0;
    scanf("%c %c", &a, &b);
    if (a != b)
        printf("%c\n", a > b ? a : b);
}
C
    expect_text lead 'each that fails has two equal values'
}

test_a_fault_on_an_empty_input_does_not_lead_a_wrong_answer_on_another() {
    lead_of '' 'no\n' 'ab\n' 'yes\n' <<'C'
int main(void) {
    char s[9];
    scanf("%8s", s);
    puts(s[0] == 'b' ? "yes" : "no");
}
C
    expect_json stdout '[.findings[].kind][:2] == ["wrong-output", "uninitialised"]'
}

test_words_around_the_values_are_the_next_step_after_a_prompt() {
    lead_of '12\n' '1\n2\n' <<'C'
int main(void) {
    int n = 0;
    puts("Enter a number");
    scanf("%d", &n);
    printf("The number %d has %d tens and %d ones\n", n, n / 10, n % 10);
}
C
    expect_text lead 'no words'
}

test_the_case_of_a_switch_that_gave_the_value_is_named() {
    lead_of '100\n' 'A\n' <<'C'
int main(void) {
    int mark = 0, letter;
    scanf("%d", &mark);
    switch (mark / 10) {
    case 9: letter = 'A'; break;
    default:
        letter = 7;
    }
    printf("%d\n", letter);
}
C
    expect_text lead '`mark / 10` (line 5) led to `default:`, with mark = 100'
}

test_a_value_that_a_function_gave_is_followed_into_it() {
    lead_of '4 6\n' '5\n' <<'C'
int mean(int a, int b) {
    return a + b / 2;
}
int main(void) {
    int a = 0, b = 0, result;
    scanf("%d %d", &a, &b);
    result = mean(a, b);
    printf("%d\n", result);
}
C
    expect_text lead '`mean` returned `a + b / 2` at line 3'
}

test_the_last_step_of_a_count_is_given_its_reason() {
    lead_of '70 105\n' '1\n' <<'C'
int main(void) {
    int mark, passed = 0;
    while (scanf("%d", &mark) == 1)
        if (mark >= 60)
            passed++;
    printf("%d\n", passed);
}
C
    expect_text lead 'the last time because `mark >= 60` (line 5) was true, with mark = 105'
}

test_a_variable_that_is_also_an_index_in_the_print_is_followed() {
    lead_of '' '7 at 2\n' <<'C'
int main(void) {
    int v[] = {3, 7}, best;
    best = v[1] > v[0];
    printf("%d at %d\n", v[best], best);
}
C
    expect_text lead '`best` got that value on line 4'
}

test_the_one_line_that_works_out_a_member_is_named() {
    lead_of '' 'mean 5\n' <<'C'
int main(void) {
    struct { int a, b, mean; } s[1] = {{4, 6, 0}};
    s[0].mean = s[0].a + s[0].b / 2;
    printf("%s %d\n", "mean", s[0].mean);
}
C
    expect_text lead 'Only line 4 works out `mean`'
}

test_a_line_of_which_one_word_is_read_is_put_down_to_the_format() {
    lead_of 'no on\n' '5\n' <<'C'
int main(void) {
    char line[20] = "";
    int length = 0;
    scanf("%s", line);
    while (line[length])
        length++;
    printf("%d\n", length);
}
C
    expect_text lead '%s stops at the first space'
}

test_a_string_that_has_its_end_is_not_asked_for_one() {
    lead_of 'z\n' 'c\n' <<'C'
int main(void) {
    char s[9] = "";
    scanf("%8s", s);
    s[0] += 29;
    printf("%s\n", s);
}
C
    expect_text lead 'Find where `s` first differs'
}

test_a_printed_member_with_no_end_is_named() {
    lead_of '' 'abcde\n' <<'C'
int main(void) {
    struct { char name[4]; int mark; } s = {"abcd", 'X'};
    printf("%s\n", s.name);
}
C
    expect_text lead 'string-not-ended at 4'
}

test_of_two_arrays_whose_length_is_a_variable_the_unset_one_is_named() {
    lead_of '1\n' '5\n' <<'C'
int main(void) {
    int n = 0;
    scanf("%d", &n);
    int table[n];
    int sums[n];
    table[0] = 5;
    sums[0] += table[0];
    printf("%d\n", sums[0]);
}
C
    expect_text lead 'an element of `sums`'
}

test_a_word_that_was_worked_out_is_not_sought_among_the_strings() {
    lead_of 'abc' 'bcd\n' 'ABC' 'bcd\n' <<'C'
int main(void) {
    for (int c; (c = getchar()) != EOF;)
        printf("%c", (c | 32) + 2);
    printf("\n");
}
C
    expect_no_text stdout 'none of your strings'
}

grades() {
    lead_of '95\n' 'Bands: B, A\nYou have an A grade\n' '85\n' 'Bands: B, A\nYou have an B grade\n' \
        '1\n' 'Bands: B, A\nYou have failed\n' <<C
int main(void) {
    int mark = 0;
    puts("Bands: B, A");
    scanf("%d", &mark);
    if (mark > $1)
        puts("You have an A grade");
    else if (mark > 50)
        puts("You have $2 B grade");
    else
        puts("You have failed");
}
C
}

test_another_answer_in_the_same_words_is_no_slip_of_wording() {
    grades 99 an
    expect_no_text lead 'wording'
    expect_text lead '`mark > 99` (line 6) was false'
}

test_a_phrase_that_no_case_expects_is_not_put_down_to_a_condition() {
    grades 90 a
    expect_text lead 'wording at 9'
}

test_the_right_print_that_was_passed_by_outweighs_the_nearest_condition() {
    lead_of '1 2 9\n' 'Invalid\n' <<'C'
int main(void) {
    int a = 0, b = 0, c = 0;
    scanf("%d %d %d", &a, &b, &c);
    if (a + b > c || a + c > b) {
        if (a * a + b * b < c * c)
            puts("Obtuse");
    } else
        puts("Invalid");
}
C
    expect_text lead 'Line 9 would have printed what comes next, but `a + b > c || a + c > b`'
}

test_a_loop_of_prints_that_never_runs_is_named_when_a_later_text_comes_early() {
    lead_of '0\n' '0\nDone\n' <<'C'
int main(void) {
    int n = 1;
    scanf("%d", &n);
    for (; n; n /= 10)
        printf("%d\n", n % 10);
    puts("Done");
}
C
    expect_text lead 'idle-loop at 5'
}

test_a_digit_is_followed_though_others_stand_beside_it() {
    lead_of '' '12\n' <<'C'
int main(void) {
    int digit = 1;
    for (int i = 0; i < 2; i++) {
        printf("%d", digit);
        digit += 5;
    }
    puts("");
}
C
    expect_text lead '`digit` was 1 (line 3), then 6 (line 6)'
}

test_a_character_that_is_printed_as_its_code_is_named() {
    lead_of '' 'Sum: K\n' <<'C'
int main(void) {
    int sum = 'A' + 10;
    printf("Sum: %d\n", sum);
}
C
    expect_text lead 'character-code at 4'
}

test_a_quotient_of_global_counts_is_named_though_no_fraction_is_printed() {
    lead_of '' '250\n' <<'C'
int letters = 5, words = 2;
int main(void) {
    double each = letters / words * 100;
    printf("%d\n", (int)each);
}
C
    expect_text lead 'integer-division at 4'
}

test_in_a_long_run_a_formula_is_named_and_not_the_condition_around_its_print() {
    lead_of '' '7\n' <<'C'
int main(void) {
    int total = 0, level;
    for (int i = 0; i < 2000; i++)
        total += i;
    level = total / 1000;
    if (level > 0)
        printf("%d\n", level);
}
C
    expect_text lead 'Only line 6 works out `level`'
}

run_tests
