#!/usr/bin/env bash
# One mistake costs one share of the memory points, and no case that only luck would decide.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# cases INPUT OUTPUT...
cases() {
    mkdir lab
    printf '[assignment]\nsource = main.c\n' >lab/assignment.ini
    while [ $# -gt 0 ]; do
        echo "$1" >"lab/case$#.in"
        echo "$2" >"lab/case$#.out"
        shift 2
    done
}

# expect_mark SCORE KINDS LINE...: those lines are the body of `main`, from line 5.
expect_mark() {
    printf '#include <%s.h>\n' stdio stdlib string >main.c
    printf '%s\n' 'int main(void) {' "${@:3}" '}' >>main.c
    check 1 main.c
    expect_kinds "$2"
    expect_json stdout ".score == $1"
}

# copy_word DECLARATION: it leaves out the '\0', and its longest word has 16 letters.
copy_word() {
    cases a a seven seven sixteen-letters. sixteen-letters.
    COPY=('char word[40]; scanf("%39s", word); int size = strlen(word);' "$1"
        'for (int i = 0; i < size; i++) copy[i] = word[i];' 'puts(copy);')
}

a_missing_terminator_is_charged_once() {
    local -A declarations=([fixed]='char copy[16];' [variable]='char copy[size];'
        [block]='static char *copy; copy = malloc(16);')
    copy_word "${declarations[$1]}"
    expect_mark 90 out-of-bounds "${COPY[@]}"
}
for_each a_missing_terminator_is_charged_once fixed variable block

test_a_counter_with_no_start_is_a_second_mistake_and_is_the_one_shown() {
    copy_word 'char copy[size];'
    sed -i '$a 0' lab/*.out
    expect_mark 80 'out-of-bounds uninitialised' "${COPY[@]}" 'int count;' 'printf("%d\n", count);'
    expect_json stdout 'any(.findings[]; .kind == "uninitialised" and (.message | test(".count. is used")))'
}

test_an_unset_flag_is_a_second_mistake_though_it_changes_nothing() {
    copy_word 'char copy[size];'
    expect_mark 80 'out-of-bounds uninitialised' "${COPY[@]}" 'int flag;' 'if (flag == 7) puts("");'
}

# read_numbers DECLARATION: the longest list has four.
read_numbers() {
    cases '4 1 2 3 9' 15 '3 5 2 4' 11 '1 7' 7
    READ=('int n; scanf("%d", &n);' "$1" 'for (int i = 0; i < n; i++) scanf("%d", &list[i]);')
}

test_a_loop_that_goes_one_too_far_is_charged_once() {
    read_numbers 'int list[4], sum = 0;'
    expect_mark 90 out-of-bounds "${READ[@]}" 'for (int i = 0; i <= n; i++) sum += list[i];' \
        'printf("%d\n", sum);'
}

test_another_array_that_is_unset_is_a_second_mistake() {
    read_numbers 'int list[4] = {0}, sums[2];'
    expect_mark 80 'out-of-bounds uninitialised' "${READ[@]}" \
        'for (int i = 0; i <= n; i++) sums[0] += list[i];' 'printf("%d\n", sums[0]);'
}

test_an_unset_sum_is_charged_beside_a_use_after_free() {
    read_numbers 'int sum, *list = malloc(99 * sizeof *list); list += 20;'
    expect_mark 80 'undefined-behaviour uninitialised' "${READ[@]}" 'free(list - 20);' \
        'while (n--) sum += list[n];' 'printf("%d\n", sum);'
}

test_a_length_that_is_read_too_late_is_charged_once() {
    read_numbers ''
    expect_mark 90 uninitialised 'int n, sum = 0, *list = malloc(n * sizeof *list);' \
        'scanf("%d", &n);' "${READ[2]}" 'while (n--) sum += list[n];' 'printf("%d\n", sum); free(list);'
}

test_a_realloc_whose_result_is_lost_is_not_also_a_leak() {
    read_numbers 'int sum = 0, *list = malloc(sizeof *list); realloc(list, n * sizeof *list);'
    expect_mark 90 undefined-behaviour "${READ[@]}" 'while (n--) sum += list[n];' 'printf("%d\n", sum);'
}

test_a_least_value_with_no_start_is_judged_from_a_large_one() {
    cases '4 9' 4 '8 3' 3
    expect_mark 90 uninitialised 'int next, least;' \
        'while (scanf("%d", &next) == 1) if (next < least) least = next;' 'printf("%d\n", least);'
    expect_text stdout 'a large number'
}

test_one_filling_serves_for_all_the_cases() {
    cases 1 yes 2 no
    expect_mark 45 'out-of-bounds wrong-output' 'int pair[2] = {0}, past = 2;' \
        'puts(pair[past] ? "yes" : "no");'
}

test_room_around_the_arrays_keeps_prompts_and_standard_error_apart_from_reports() {
    cases 7 7
    echo 'ignore = prompts' >>lab/assignment.ini
    echo warned >lab/case2.err
    expect_mark 90 out-of-bounds 'int pair[2] = {0}, past = 2, n; printf("Number: ");' \
        'scanf("%d", &n); fputs("warned\n", stderr);' 'printf("%d\n", n + pair[past]);'
    expect_text stdout 'beside your arrays'
}

run_tests
