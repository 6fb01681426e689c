#!/usr/bin/env bash
# `--hint` names a line on which one edit is proved to mend the program.
. harness/tests/support/e2e.sh

# sum_program SED_SCRIPT: a right program with that change, and its assignment.
sum_program() {
    mkdir lab
    printf '[assignment]\nsource = sum.c\n' >lab/assignment.ini
    printf '3 1 2 4\n' >lab/three.in && echo 7 >lab/three.out
    printf '5 9 9 9 9 -1\n' >lab/five.in && echo 35 >lab/five.out
    sed "$1" >sum.c <<'C'
#include <stdio.h>
int main(void)
{
    int count, values[5], total = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++)
        scanf("%d", &values[i]);
    for (int i = 0; i < count; i++)
        total += values[i];
    printf("%d\n", total);
    return 0;
}
C
}

hint() {
    expect_exit "$1" cgrade check sum.c --assignment lab --hint --format json
}

test_the_line_is_named_and_the_edit_is_not() {
    sum_program '8s/i = 0/i = 1/'
    hint 1
    expect_json stdout '.hint == {file: "sum.c", line: 8, lines: [8]} and .score == 0'
}

test_an_edit_must_remove_a_fault_that_leaves_the_output_right() {
    sum_program '5s/$/ static int spare[2]; if (spare[2] == 77) fflush(stdout);/'
    hint 1
    expect_json stdout '.hint.line == 5 and .score == 90'
}

test_an_unset_variable_that_leaves_the_output_right_gets_a_hint() {
    sum_program '4s/total = 0/total = 0, seen/; 10s/^/if (seen) fflush(stdout);/'
    hint 1
    expect_json stdout '.hint.line == 4 and .score == 90'
}

# Earlier edits turn each `if` into `while`, which leaves its `else` astray.
test_an_edit_that_does_not_compile_hides_no_later_one() {
    sum_program '5s/$/ if (count) { if (count > 3) total = 0; else total = 0; } else total = 0;/
        9s/values\[i\]/values[0]/'
    hint 1
    expect_json stdout '.hint.line == 9'
}

test_a_separator_after_the_last_item_is_found() {
    sum_program '10s/^/for (int i = 0; i < 2; i++) printf("%d,", i); puts("");\n/'
    printf '0,1\n7\n' >lab/three.out
    printf '0,1\n35\n' >lab/five.out
    hint 1
    expect_json stdout '.hint.line == 10'
}

test_a_program_that_no_small_edit_mends_gets_no_hint() {
    sum_program '6,9d'
    hint 1
    expect_json stdout '.hint == null and .hint_sought'
}

test_the_instructor_learns_the_mark_of_a_file_that_one_edit_makes_compile() {
    sum_program '5s/;//'
    expect_exit 0 cgrade grade sum.c --assignment lab --hint --out results
    jq '.. | objects | select(has("findings"))' results/results.json >record
    expect_json record '.score == 0 and .hint.line == 5 and .hint.score == 100'
    expect_json record '.hint.after == "scanf(\"%d\", &count);"'
}

run_tests
