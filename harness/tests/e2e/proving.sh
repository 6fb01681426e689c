#!/usr/bin/env bash
# An assignment is proved before it marks anyone, and prompts are told from answers by real reads.
# shellcheck disable=SC2016 # the checkers' text
. harness/tests/support/e2e.sh

blank_lab() {
    cgrade init lab --blank >/dev/null
    rm lab/cases/*
}

# program FILE BODY
program() {
    printf '#include <stdio.h>\n%s\n' "$2" >"$1"
}

test_every_command_refuses_a_checker_that_reads_the_wrong_file() {
    blank_lab
    sed -i 's/^; solution = .*/checker = sh check.sh/' lab/assignment.ini
    echo 'grep -qx 8 "$2"' >lab/check.sh
    echo 4 >lab/cases/a.in
    echo 8 >lab/cases/a.out
    mkdir class
    program class/ann.c 'int main(void) { return 0; }'
    for command in 'check class/ann.c' 'grade class --out made' 'package student --out made' doctor; do
        # shellcheck disable=SC2086
        expect_exit 2 cgrade $command --assignment lab
        expect_text stderr '`checker`'
        [ ! -e made ] || fail "$command wrote something"
    done
}

test_a_checker_is_tried_on_the_decoys_once() {
    blank_lab
    sed -i 's/^; solution = .*/checker = sh check.sh/' lab/assignment.ini
    echo "echo >>'$PWD/runs'; cmp -s \"\$2\" \"\$3\"" >lab/check.sh
    echo 4 >lab/cases/a.in
    echo 8 >lab/cases/a.out
    cgrade generate --assignment lab --out first
    rm runs
    cgrade generate --assignment lab --out again
    [ ! -e runs ] || fail "the decoys were tried again"
    echo 'exit 0' >lab/check.sh
    expect_exit 2 cgrade generate --assignment lab --out again
}

test_a_solution_that_prints_nothing_is_refused() {
    blank_lab
    sed -i 's/^; solution/solution/' lab/assignment.ini
    echo 4 >lab/cases/a.in
    program lab/solution.c 'int main(void) { fputs("8\n", stderr); return 0; }'
    expect_exit 2 cgrade check lab/solution.c --assignment lab
    expect_text stderr '`solution`'
}

test_a_file_that_no_case_expects_is_named_on_every_run() {
    blank_lab
    sed -i 's/^; solution/solution/' lab/assignment.ini
    echo 4 >lab/cases/a.in
    echo 5 >lab/cases/b.in
    program lab/solution.c 'int main(void) { int n = 0; FILE *f = fopen("square.txt", "w");
        scanf("%d", &n); fprintf(f, "%d", n * n); fclose(f); printf("%d\n", -n); }'
    for run in first again; do
        expect_exit 0 cgrade generate --assignment lab --out $run
        expect_text stderr square.txt
    done
}

test_tests_that_make_a_call_that_we_block_are_refused() {
    cgrade init lab --shape check >/dev/null
    sed -i '0,/^{/s||{ fclose(fopen("/tmp/notes", "w"));|; 1i #include <stdio.h>' lab/tests.c
    expect_exit 2 cgrade check lab/solution.c --assignment lab
    expect_text stderr fopen
}

# The solution answers as it reads, and both it and the students read through one helper.
EVENS='static int ask(const char *prompt, int i) { int n = 0; printf(prompt, i); scanf("%d", &n); return n; }
int main(void)
{
    for (int n = ask(FIRST, 0), i = 1; i <= n; i++) {
        int x = ask(NEXT, i);
        if (x % 2 == 0)
            printf("%d\n", x);
        else
            fputs(ODD, stdout);
    }
    return 0;
}'

# evens FILE FIRST NEXT ODD
evens() {
    program "$1" "$(printf '#define FIRST "%s"\n#define NEXT "%s"\n#define ODD "%s"\n%s' "$2" "$3" "$4" "$EVENS")"
}

test_prompts_in_any_language_are_free_and_an_extra_answer_is_not() {
    blank_lab
    sed -i 's/^; solution/solution/' lab/assignment.ini
    echo 3 1 2 4 >lab/cases/a.in
    echo 4 6 7 9 8 >lab/cases/b.in
    evens lab/solution.c 'Quantos?\n' '%d.º valor\n' ''
    mkdir class
    evens class/none.c '' '' ''
    evens class/german.c 'Wie viele? ' '%d. Zahl: ' ''
    evens class/chinese.c '个数\n' '第%d个：' ''
    evens class/extra.c 'Wie viele? ' '' 'ungerade\n'
    cgrade grade class --assignment lab --out results >/dev/null
    expect_equal "$(jq -c '[.. | objects | select(has("failed_cases")) | {(.id): .score}] | add' results/results.json)" \
        '{"chinese":100,"extra":0,"german":100,"none":100}'
}

test_a_line_that_only_some_inputs_bring_is_no_prompt_even_in_one_case() {
    blank_lab
    echo 5 1 >lab/cases/a.in
    echo 1 2 >lab/cases/b.in
    echo 6 >lab/cases/a.out
    echo 3 >lab/cases/b.out
    program main.c 'int main(void) { int a = 0, b = 0; puts("a?"); scanf("%d", &a);
        if (a > 3) puts("Too big");
        puts("b?"); scanf("%d", &b); printf("%d\n", a + b); }'
    expect_exit 1 cgrade check --assignment lab --case a
    expect_text stdout 'Too big'
    sed -i 's/a > 3/a > 0/' main.c
    expect_exit 0 cgrade check --assignment lab
}

test_a_mark_that_hangs_on_an_unlisted_prompt_is_held() {
    blank_lab
    echo 4 >lab/cases/a.in
    echo 'Zahl: 8' >lab/cases/a.out
    mkdir class
    program class/ann.c 'int main(void) { int n = 0; scanf("%d", &n); printf("%d\n", 2 * n); }'
    cgrade grade class --assignment lab --out results >/dev/null
    expect_json results/results.json '[.. | .attention? // empty | .[]] | index("held")'
    sed -i 's/^; prompts = .*/prompts = Zahl:/' lab/assignment.ini
    cgrade grade --out results >/dev/null
    expect_json results/results.json '[.. | objects | select(has("failed_cases"))][0] | .score == 100 and .attention == []'
}

test_an_audit_that_catches_nothing_is_not_clean() {
    blank_lab
    sed -i 's/^; solution/solution/' lab/assignment.ini
    echo 4 >lab/cases/a.in
    program lab/solution.c '#define SAY int main(void) { return !puts("hello"); }
SAY'
    expect_exit 1 cgrade audit --assignment lab
    expect_text stdout 'No mutant was caught'
}

run_tests
