#!/bin/bash
# The next step fits the mistake, and guesses no further than the run bears out.
# shellcheck disable=SC2016 # the reports quote code in backquotes
. harness/tests/support/lead.sh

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

test_a_percent_c_that_takes_a_space_is_blamed_for_the_read_after_it() {
    lead_of '3 + 4\n' '7\n' <<'C'
int main(void) {
    int a = 0, b = 0;
    char sign;
    scanf("%d", &a);
    scanf("%c", &sign);
    scanf("%d", &b);
    printf("%d\n", a + b);
}
C
    expect_text lead 'unread-newline at 6'
}

test_the_print_of_the_answer_is_not_to_be_deleted_for_what_its_string_holds() {
    lead_of 'z\n' 'z1\n' <<'C'
int main(void) {
    char in[9] = "", out[9] = "";
    fgets(in, 9, stdin);
    for (int i = 0; in[i]; i++) {
        out[2 * i] = in[i];
        out[2 * i + 1] = '1';
    }
    printf("%s\n", out);
}
C
    expect_text lead 'fgets keeps'
}

test_a_misspelt_prompt_is_not_called_unexpected_beside_a_wrong_answer() {
    lead_of '4\n' 'Please enter numbers separated by single spaces > 4 is least\n' <<'C'
int main(void) {
    int n = 0;
    printf("Please enter numbers seperated by single spaces > ");
    scanf("%d", &n);
    printf("%d is least\n", n * n);
}
C
    expect_text lead '"seperated" where "separated" is expected'
    expect_text lead '16 is least'
    expect_no_text lead 'not expected'
}

test_digits_that_come_out_backwards_are_said_to() {
    lead_of '6\n' '110\n' '11\n' '1011\n' <<'C'
int main(void) {
    int n = 0;
    for (scanf("%d", &n); n; n /= 2)
        if (n % 2)
            printf("1");
        else
            printf("0");
    puts("");
}
C
    expect_text lead 'in reverse order'
}

test_a_wrong_word_on_a_later_line_is_not_said_to_be_on_the_expected_one() {
    lead_of '' 'T:\n3 2 1\n' <<'C'
int main(void) {
    printf("T:\n3\n70\n70\n");
}
C
    expect_text lead 'your line 3 is "70"'
}

test_quotes_around_an_answer_are_to_be_left_out() {
    lead_of '' 'yes\n' <<'C'
int main(void) {
    puts("\"yes\"");
}
C
    expect_text lead 'Leave out the quotes'
}

test_the_spacing_of_a_drawing_does_not_lead_a_fault() {
    SETTING='compare = exact' lead_of '' '*\n' <<'C'
int main(void) {
    int rows[2];
    rows[0] = 1;
    for (int i = 1; i >= 0; i--)
        puts(rows[i] == 1 ? "*" : "");
}
C
    expect_json stdout '.findings[0].kind == "uninitialised"'
}

run_tests
