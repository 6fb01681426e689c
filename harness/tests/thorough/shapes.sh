#!/bin/bash
# Each example of `cgrade init --shape`: its solution passes, and a planted fault is found.
. harness/tests/support/e2e.sh

# start SHAPE: ./lab, which must be the example of the docs.
start() {
    cgrade init lab --shape "$1" >/dev/null
    diff -r lab "$ROOT/docs/example-$1"
}

# expect_fault SED-SCRIPT CONDITION: checks the solution with that edit.
expect_fault() {
    sed "$1" lab/solution.c >mine.c
    ! cmp -s mine.c lab/solution.c || fail "the edit changed nothing"
    expect_exit 1 cgrade check mine.c --assignment lab --format json
    expect_json stdout "$2"
}

test_a_library_is_called_by_its_driver_and_held_to_its_rules() {
    start library
    expect_fault 's/int length = 0/int length = strlen(text)/; 1i #include <string.h>' \
        '.score == 90 and .findings[0].kind == "rule"'
}

test_a_check_suite_has_groups_and_hides_one() {
    start check
    expect_fault 's/free(node);/free(node); break;/' \
        '[.groups[] | select(.name != "memory") | .score] == [50, 0]'
    expect_no_text stdout 'removing 7'
}

test_files_and_statuses_are_compared_and_the_solution_fills_them_in() {
    start files
    expect_fault 's/++line/line++/' '.failed_cases == ["gaps", "list"]'
    expect_text stdout "first differs at byte 0"
    cgrade generate --assignment lab --out suite
    expect_equal "$(cat suite/gaps.exit "suite/gaps.expect/two words.txt")" $'0\n1 a\n2 \n3 \n4 b'
    [ ! -e suite/no-arguments.out ] && [ ! -e suite/gaps.expect/gaps.txt ]
}

test_a_checker_accepts_other_answers_and_travels_with_the_results() {
    start checker
    mkdir class
    sed 's|factor, n / factor|n / factor, factor|' lab/solution.c >class/swaps.c
    sed 's/factor = 2/factor = 1/' lab/solution.c >class/ones.c
    expect_exit 0 cgrade grade class --assignment lab --out marks --unconfined
    expect_json marks/results.json '[.submissions[].score] == [0, 100]'
    rm -r lab
    cgrade replay marks ones --unconfined >stdout || true
    expect_text stdout 'both numbers must be above 1'
}

test_a_fault_is_placed_in_one_of_several_sources() {
    start sources
    cp -r lab/solution mine
    sed -i 's/stack->count + 1/1/' mine/stack.c
    expect_exit 1 cgrade check mine --assignment lab --format json
    expect_json stdout '.findings[0] | .kind == "out-of-bounds" and .file == "stack.c"'
}

# In a language that only the solution's own reads can show to be prompts.
test_prompts_are_forgiven_and_a_streamed_answer_is_not() {
    cgrade init lab --blank >/dev/null
    sed -i 's/^; solution/solution/' lab/assignment.ini
    rm lab/cases/*
    echo '3 1 2 4' >lab/cases/a.in
    echo '2 6 7' >lab/cases/b.in
    cat >lab/solution.c <<'END'
#include <stdio.h>
int main(void)
{
    int n = 0, x;
    printf("Quantos: ");
    for (scanf("%d", &n); n-- && scanf("%d", &x) == 1;)
        if (x % 2 == 0)
            printf("%d ", x);
    return 0;
}
END
    sed 's/Quantos: /How many /' lab/solution.c >main.c
    expect_exit 0 cgrade check --assignment lab
    sed '/Quantos/d; s/x % 2 == 0/1/' lab/solution.c >main.c
    expect_exit 1 cgrade check --assignment lab --format json
    expect_json stdout '.score == 0'
}

test_a_solution_runs_again_only_when_something_has_changed() {
    cgrade init lab --blank >/dev/null
    printf '[assignment]\nsource = a.c\nsolution = a.c\nchecker = sh count.sh\n' >lab/assignment.ini
    echo "echo >>'$PWD/runs'; grep -qx 5 \"\$3\"" >lab/count.sh
    printf '#include <stdio.h>\nint main(void) { return !puts("5"); }\n' >lab/a.c
    cgrade generate --assignment lab --out first
    rm runs
    cgrade generate --assignment lab --out again
    [ ! -e runs ] || fail "the solution was judged again"
    diff -r first again
    echo >>lab/a.c
    cgrade generate --assignment lab --out again
    [ -e runs ]
}

run_tests
