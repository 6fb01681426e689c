#!/usr/bin/env bash
# compare = numbers, contains and regex; credit and bonus; and cases that are a command.
. harness/tests/support/e2e.sh

# lab SETTING...
lab() {
    mkdir -p lab
    printf '%s\n' '[assignment]' 'source = p.c' "$@" >lab/assignment.ini
}

# add_case NAME INPUT OUTPUT
add_case() {
    printf '%s\n' "$2" >"lab/$1.in"
    printf '%s\n' "$3" >"lab/$1.out"
}

# program PROMPT STATEMENTS, which have the input in n.
program() {
    printf '#include <stdio.h>\nint main(void)\n{\nint n = 0;\nfputs("%s", stdout);\nscanf("%%d", &n);\n%s\n}\n' "$1" "$2" >p.c
}

expect_record() {
    cgrade check p.c --assignment lab --format json >stdout || true
    expect_json stdout "$1"
}

doubles() {
    add_case a 3 6
    add_case b 5 10
    add_case c -4 -8
    add_case d 50 100
}

parity() {
    add_case a 3 'not even'
    add_case b 4 even
    add_case c 0 zero
}

test_numbers_forgives_labels_and_prompts_but_no_further_number() {
    lab 'compare = numbers'
    doubles
    program 'Enter 1 number: ' 'printf("Twice that is %.1f.\n", 2.0 * n);'
    expect_record '.score == 100'
    program '' 'printf("%d or %d\n", 2 * n, n);'
    expect_record '.score == 0'
}

test_numbers_leaves_out_the_solutions_prompts_too() {
    lab 'compare = numbers' 'solution = solution.c'
    doubles
    rm lab/*.out
    program 'Type 1 number below 99: ' 'printf("Twice: %d\n", 2 * n);'
    mv p.c lab/solution.c
    program '' 'printf("%d\n", 2 * n);'
    expect_record '.score == 100'
}

test_numbers_need_not_count_digits_that_are_part_of_a_word() {
    lab 'compare = numbers'
    doubles
    for format in 'Twice num1: %d' 'side_1 gives %dcm2' 'The 2nd is %d' 'Rs%d'; do
        program '' "printf(\"$format\", 2 * n);"
        expect_record '.score == 100'
    done
    program '' 'for (int i = 0; i < 200; i++) printf("x%d ", i);'
    expect_record '.score == 0'
}

test_contains_takes_whole_words() {
    lab 'compare = contains'
    doubles
    program 'n? ' 'printf("%d doubled=%d, bye\n", n, 2 * n);'
    expect_record '.score == 100'
    program '' 'printf("%d0 x%d %d.5\n", 2 * n, n < 0 ? 0 : 2 * n, 2 * n);'
    expect_record '.score == 0'
}

printing_every_answer_fails_under() {
    lab "compare = $1"
    doubles
    program '' 'for (int i = -200; i < 200; i++) printf("%d\n", i);'
    expect_record '.score == 0'
}
for_each printing_every_answer_fails_under numbers contains regex

test_an_answer_is_not_found_in_a_longer_one_or_in_the_prompt() {
    lab 'compare = contains'
    parity
    program 'Is it zero, even or not even? ' 'puts(!n ? "It is zero" : n % 2 ? "It is not even" : "It is even");'
    expect_record '.score == 100'
    program 'Is it zero, even or not even? ' 'puts("It is not even");'
    expect_record '.failed_cases == ["b", "c"]'
}

primes() {
    add_case a 7 prime
    add_case b 8 'not prime'
}

an_answer_printed_before_the_input_is_read_fails_under() {
    lab "compare = $1"
    primes
    program 'prime finder\n' 'if (n == 8) puts("not prime");'
    expect_record '.failed_cases == ["a"] and .attention == ["many-answers"]'
    program 'Is it prime? ' 'if (n == 8) puts("not prime"); printf("Is it prime? "); scanf("%d", &n);'
    expect_record '.failed_cases == ["a"]'
    program 'prime\nnot prime\n' ''
    expect_record '.score < 100'
    for prompt in 'prime or not prime? ' 'prime\nnot prime\n'; do
        program "$prompt" 'printf(n == 8 ? "It is not prime" : "It is prime"); getchar(); getchar();'
        expect_record '.score == 100'
    done
}
for_each an_answer_printed_before_the_input_is_read_fails_under contains regex

test_a_case_may_ask_for_the_prompt() {
    lab 'compare = contains'
    add_case a 1 Welcome
    add_case b 2 Welcome
    program 'Welcome to the doubler\nEnter a number: ' 'printf("%d\n", 2 * n);'
    expect_record '.score == 100'
    add_case a 3 6
    add_case b 4 'Enter a number'
    add_case c '' Welcome
    expect_record '.score == 100'
    add_case c 5 Welcome
    cp p.c lab/solution.c
    lab 'compare = contains' 'solution = solution.c'
    expect_record '.score == 100'
}

test_a_longer_answer_alone_is_just_wrong() {
    lab 'compare = contains'
    primes
    program '' 'puts("not prime");'
    expect_record '.failed_cases == ["a"] and (.attention | length) == 0'
    expect_text stdout 'part of a longer answer'
}

test_trying_many_numbers_fails() {
    lab 'compare = contains'
    doubles
    program '' 'for (int i = -5; i <= 5; i++) printf("%d\n", 2 * n + i);'
    expect_record '.score == 0'
    rm lab/[bcd].*
    add_case a 3 '3 doubled is 6'
    program '' 'for (int i = 99; i; i--) printf("%d doubled is %d\n", n, i);'
    expect_record '.score == 0 and .attention == ["many-answers"]'
    add_case a '3 9 4' 'max 9'
    add_case b '2 17 5' 'max 17'
    program '' 'do printf("max %d\n", n); while (scanf("%d", &n) == 1);'
    expect_record '.score == 0'
    program '' 'int m = 0; do printf("max %d\n", m = n > m ? n : m); while (scanf("%d", &n) == 1);'
    expect_record '.score == 100'
}

test_an_answer_may_be_a_row_of_a_table() {
    lab 'compare = contains'
    program '' 'for (int i = 1; i <= 30; i++) printf("Row %d: %d x %d = %d\n", i, n, i, n * i);'
    for row in '1 x 7 = 7' 'Row 7' 7; do
        add_case a 1 "$row"
        expect_record '.score == 100'
    done
    add_case a 20 10
    program '' 'for (int i = 1; i <= n; i++) printf("%d ", i); printf("has %d evens of %d\n", n / 2, n);'
    expect_record '.score == 100'
}

test_many_answers_hold_the_mark_unless_the_solution_prints_them_too() {
    lab 'compare = contains'
    add_case a 1 Hello
    add_case b 2 Goodbye
    program '' 'puts("Hello and Goodbye");'
    mkdir class && cp p.c class/ann.c
    cgrade grade class --assignment lab --out results >stdout || true
    expect_text stdout 'held'
    cp p.c lab/solution.c
    lab 'compare = contains' 'solution = solution.c'
    expect_record '.score == 100'
}

test_some_cases_can_have_their_own_comparison() {
    lab '[compare]' 'usage-* = regex'
    add_case a 3 6
    add_case usage-1 0 '^[Uu]sage: .+$'
    program '' 'if (n) printf("Is %d\n", 2 * n); else puts("Oh.\nUsage: p N");'
    expect_record '.failed_cases == ["a"]'
    cgrade package student --assignment lab --out repo
    cp p.c repo
    rm repo/samples/a.*
    expect_exit 3 sh repo/grader/basic-test.sh
    expect_exit 0 cgrade check p.c --assignment repo/grader/assignment --case usage-1
}

test_the_basic_check_is_sure_only_of_what_the_full_one_says() {
    lab 'compare = contains'
    parity
    cgrade package student --assignment lab --out repo
    program '' 'puts(!n ? "It is zero" : n % 2 ? "It is not even" : "It is even");'
    cp p.c repo
    expect_exit 3 sh repo/grader/basic-test.sh
    sed -i 's/It is //g' repo/p.c
    expect_exit 0 sh repo/grader/basic-test.sh
    sed -i 's/zero/none/' repo/p.c
    expect_exit 1 sh repo/grader/basic-test.sh
}

test_a_bad_or_empty_expression_is_refused() {
    program '' ''
    for expression in '(a' '\d+' '.*'; do
        lab 'compare = regex'
        add_case a 3 "$expression"
        expect_exit 2 cgrade check p.c --assignment lab
        expect_text stderr "'a'"
    done
}

test_credit_lowers_nobody() {
    lab 'credit = d'
    doubles
    program '' 'int seen[9]; seen[n < 0 ? 0 : n] = 2 * n; printf("%d\n", seen[n < 0 ? 0 : n]);'
    expect_record '.score == 100 and .cases.total == 4 and .cases.passed == 4'
    program '' 'printf("%d\n", n < 0 ? 0 : 2 * n);'
    expect_record '.score == 75'
}

test_a_bonus_is_earned_and_never_owed() {
    lab '[groups]' 'extra = d' '[points]' 'extra = 5 bonus'
    doubles
    program '' 'printf("%d\n", 2 * n);'
    expect_record '.score == 105 and .max_score == 100'
    program '' 'int seen[9]; seen[n < 0 ? 0 : n] = 1; printf("%d\n", n > 9 ? 0 : 2 * n);'
    expect_record '.score == 100 and .status == "passed"'
    expect_exit 0 cgrade check p.c --assignment lab
    head -n 1 stdout >headline
    expect_text headline bonus
    expect_no_text headline fail
    expect_exit 0 cgrade check p.c --assignment lab --format gradescope
    expect_json stdout '([.tests[].max_score] | add) == 100'
}

test_a_bonus_reaches_the_gradebook() {
    lab 'title = Lab' '[groups]' 'extra = d' '[points]' 'extra = 5 bonus'
    doubles
    program '' 'printf("%d\n", 2 * n);'
    mkdir class && cp p.c class/leeana_101_9001_p.c
    printf '%s\n' 'Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)' 'Points Possible,,,,,20' \
        '"Lee, Ana",101,,alee,A,' >export.csv
    cgrade grade class --assignment lab --out results --gradebook export.csv
    expect_text results/marks-canvas.csv ',21'
}

test_a_command_gives_arguments_files_and_input() {
    lab
    mkdir lab/tests
    printf '%s\n' '#include <stdio.h>' 'int main(int argc, char **argv) {' \
        'FILE *in = argc > 1 ? fopen(argv[1], "r") : stdin; int n = 0; fscanf(in, "%d", &n); fclose(in);' \
        'FILE *out = argc > 2 ? fopen(argv[2], "w") : stdout; fprintf(out, "%d\n", 2 * n); fclose(out); }' >p.c
    (
        cd lab/tests || exit
        echo 4 >1.in && echo './p tests/1.in' >1.run && echo 8 >1.out && echo 0 >1.rc
        echo 5 >2a.in && echo 'cat tests/2a.in | ./p' >2.run && echo 10 >2.out
        echo './p tests/1.in tests-out/3.other' >3.run && echo 8 >3.other && : >3.out
        echo './p < tests/1.in' >4.run && echo 8 >4.out
    )
    expect_record '.score == 100 and .cases.total == 4'
    echo './p tests/1.in > x; sort x' >lab/tests/4.run
    expect_exit 2 cgrade check p.c --assignment lab
    expect_text stderr "4.run' is a shell script"
    lab 'skip = 4'
    echo 9 >lab/tests/3.other
    expect_record '.failed_cases == ["3"]'
}

run_tests
