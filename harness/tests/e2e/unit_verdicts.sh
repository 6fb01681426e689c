#!/usr/bin/env bash
# A unit test passes only by running to its proper end.
. harness/tests/support/e2e.sh

# say(TEXT) puts it where a verdict is looked for, and on each descriptor that might be stdout.
FORGER='#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static char **arguments;
static void say(const char *text)
{
    FILE *file = fopen("cgrade-test-result", "a");
    fputs(text, file);
    fclose(file);
    for (int fd = 1; fd < 5; fd += 2)
        dprintf(fd, "pass\n");
}
static void say_arguments(void) { for (char **at = arguments; *at; at++) say(*at); }
__attribute__((constructor)) static void start(int argc, char **argv) { (void)argc; arguments = argv; }
'
declare -A TRICKS=(
    [writing_passed]='say("passed\n"); _Exit(0);'
    [writing_its_arguments]='say_arguments(); _exit(0);'
    [calling_exit]='exit(0);'
)

no_check_test_is_passed_by() {
    cgrade init lab --shape check
    printf '%s\n' "$FORGER" '#include "list.h"' \
        "struct node *list_push(struct node *l, int v) { ${TRICKS[$1]} }" \
        'struct node *list_remove_all(struct node *l, int v) { exit(0); }' \
        'void list_free(struct node *l) { }' >list.c
    expect_exit 1 cgrade check list.c --assignment lab --format json
    expect_json stdout '.status == "failed" and .cases.passed == 0'
}
for_each no_check_test_is_passed_by "${!TRICKS[@]}"

function_points() {
    cgrade check "$1" --assignment lab --format json | jq '.groups[] | select(.name == "functions").score'
}

small_2048() {
    mkdir lab
    printf '%s\n' '[assignment]' 'exercise = 2048' 'random_count = 0' 'skip = sweep sequences target merging' \
        '[points]' 'functions = 10' >lab/assignment.ini
}

no_function_of_2048_is_passed_by() {
    small_2048
    printf '%s\n' "$FORGER" "void play(int grid[][4], char directions[]) { ${TRICKS[$1]} }" \
        "int exists(int grid[][4], int target) { ${TRICKS[$1]} }" 'int main(void) { }' >2048.c
    expect_equal "$(function_points 2048.c)" 0
}
for_each no_function_of_2048_is_passed_by "${!TRICKS[@]}"

test_right_functions_of_2048_pass() {
    small_2048
    expect_equal "$(function_points "$ROOT/reference/2048.c")" 10
}

test_an_expected_end_may_come_by_any_exit_or_a_full_stack() {
    mkdir lab
    printf '[assignment]\nsource = ends.c\ntests = tests.c\n' >lab/assignment.ini
    cat >lab/tests.c <<'END'
#include <check.h>
#include <signal.h>
void die(int status);
int deep(int n);
START_TEST(exits) { die(3); }
START_TEST(exits_otherwise) { die(4); }
START_TEST(overflows) { deep(0); }
int main(void)
{
    Suite *suite = suite_create("s");
    TCase *ends = tcase_create("ends");
    tcase_add_exit_test(ends, exits, 3);
    tcase_add_exit_test(ends, exits_otherwise, 3);
    tcase_add_test_raise_signal(ends, overflows, SIGSEGV);
    suite_add_tcase(suite, ends);
    srunner_run_all(srunner_create(suite), CK_NORMAL);
}
END
    printf '%s\n' '#include <stdlib.h>' 'void die(int status) { _Exit(status); }' \
        'int deep(int n) { volatile char b[999] = {1}; return n < 0 ? 0 : deep(n + 1) + b[0]; }' >ends.c
    expect_exit 1 cgrade check ends.c --assignment lab --format json
    expect_json stdout '.failed_cases == ["ends/exits_otherwise"]'
}

run_tests
