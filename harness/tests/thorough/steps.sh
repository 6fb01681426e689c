#!/bin/bash
# The steps that led to a wrong output.
. harness/tests/support/lead.sh

# Leaves in ./steps a line for each: "6 i <= n: false i=4 n=3", with what it sets after a "->".
list_steps() {
    jq -r 'def pairs: [.[]? | " \(.name)=\(.value)"] | join("");
        .findings[0].steps[]? | "\(.line) \(.code): \(.result // "")\(.values | pairs)"
            + (.sets | if . then " ->" + pairs else "" end)' stdout >steps
}

# Its answer is far from the right one, so that no small edit mends it.
sum_to() {
    lead_of "$1\n" '-777\n' <<'C'
int main(void) {
    int n = 0, sum = 5, other = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        sum += i % 7;
        other += 2;
    }
    printf("%d\n", sum);
}
C
    list_steps
}

test_a_long_loop_is_shortened_and_what_had_no_bearing_is_left_out() {
    sum_to 200
    expect_text steps '3 sum = 5:  -> sum=5'
    expect_text steps '6 sum += i % 7:  i=200 -> sum=603'
    expect_text steps '5 i <= n: false i=201 n=200'
    expect_no_text steps other
    expect_json stdout '.findings[0].steps | length <= 12'
    expect_exit 1 cgrade check p.c --assignment lab
    expect_text stdout 'sum = 603'
    [ "$(wc -l <stdout)" -le 24 ] || fail "more than one screen: $(cat stdout)"
}

test_the_end_of_a_very_long_run_is_kept_with_no_count_of_turns() {
    sum_to 300000
    expect_text steps '5 i <= n: false i=300001 n=300000'
    expect_json stdout 'all(.findings[0].steps[]; .turn == null)'
}

test_no_step_of_a_hidden_case_is_told() {
    SETTING='hidden = case1' sum_to 200
    expect_equal "$(cat steps)" ''
    expect_no_text stdout 603
}

test_missing_output_shows_each_condition_that_was_false() {
    lead_of '1 1\n' 'draw\n' <<'C'
int main(void) {
    int home, away;
    scanf("%d %d", &home, &away);
    if (home > away) puts("home win");
    else if (away > home) puts("away win");
}
C
    list_steps
    expect_text steps '5 home > away: false home=1 away=1'
    expect_text steps '6 away > home: false away=1 home=1'
}

test_a_character_is_shown_at_the_line_and_the_turn_that_set_it() {
    lead_of 'abcdefgh\n' 'Zzzzzzzzzz\n' <<'C'
int main(void) {
    char code[100];
    scanf("%s", code);
    for (int k = 0; code[k]; k++)
        code[k] = code[k] + 9;
    puts(code);
}
C
    expect_json stdout '.findings[0].steps[] | select(.rank == 2)
        | .line == 6 and .turn == 1 and .sets[0].value == "'"'j'"'"'
    expect_json stdout '.findings[0].steps[] | select(.rank == 3)
        | .line == 4 and .sets[0].value == "\"abcdefgh\""'
}

a_result_is_followed_through_recursion_as_its_caller_gets_it() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
    SETTING="compiler = $1" lead_of '3\n' '-777\n' <<'C'
static int product(register int n) {
    if (n <= 1)
        return 1.5 * n;
    return n * product(n - 1);
}
int main(void) {
    int n = 0;
    scanf("%d", &n);
    printf("%d\n", product(n));
}
C
    list_steps
    expect_text steps '3 n <= 1: true n=1'
    expect_text steps '4 return 1.5 * n: 1 n=1'
    expect_text steps '5 return n * product(n - 1): 6 n=3 product(n - 1)=2'
}

hooks_change_nothing_that_a_program_does() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
    SETTING="compiler = $1" lead_of '' '-777\n' <"$FIXTURES/steps/constructs.c"
    list_steps
    expect_text steps 'printf("%d\n", total):  total=83'
}

for_each a_result_is_followed_through_recursion_as_its_caller_gets_it gcc clang
for_each hooks_change_nothing_that_a_program_does gcc clang

test_hooks_do_not_mend_a_macro_of_two_statements() {
    lead_of '' '-777\n' <<'C'
#define BOTH(n) n++; n++
int main(void) {
    int n = 5;
    if (n < 0)
        BOTH(n);
    printf("%d\n", n);
}
C
    list_steps
    expect_text steps 'n=6'
}

test_a_program_that_takes_no_hooks_keeps_its_line() {
    lead_of '' '-777\n' <<'C'
int main(void) {
    int n = 5, two = 0;
#define two 2
    printf("%d\n", n + two * 0);
}
C
    expect_json stdout '.findings[0] | .line == 5 and .values[0].value == "5" and .steps == null'
}

run_tests
