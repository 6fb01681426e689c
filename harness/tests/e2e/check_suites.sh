#!/usr/bin/env bash
# A Check suite gets the verdicts that Check's own library gives.
. harness/tests/support/e2e.sh

SUITES=$FIXTURES/check_suites

# lab_of SUITE: further lines of its assignment.ini come from standard input.
lab_of() {
    mkdir lab
    cp "$SUITES"/{common.h,stack.h} lab
    cp "$SUITES/$1.c" lab/tests.c
    cp "$SUITES/stack.c" .
    { printf '[assignment]\nsource = stack.c\nprovided = common.h stack.h\ntests = tests.c\n' && cat; } >lab/assignment.ini
}

check() {
    cgrade check stack.c --assignment lab --format json >stdout || true
}

we_agree_with_check_on() {
    local libraries
    lab_of "$1" <<<'leaks = unfreed'
    read -r -a libraries < <(pkg-config --cflags --libs check)
    gcc -w -Ilab -o real lab/tests.c stack.c "${libraries[@]}"
    ./real | grep -E '^[^ ]*:[PFES]:' >verdicts
    check
    expect_equal "$(jq .cases.total stdout)" "$(wc -l <verdicts)"
    expect_equal "$(jq -r '.failed_cases[]' stdout | sort)" \
        "$(grep -v ': Passed$' verdicts | cut -d: -f4,5 | tr : / | sort)"
    expect_json stdout 'all(.failed_cases[]; endswith("_fails"))'
    expect_json stdout '[.findings[].kind] - ["wrong-output", "crash"] == []'
    expect_json stdout '.cases.under_valgrind >= .cases.passed'
}
for_each we_agree_with_check_on no_fork fixtures endings results

declare -A ACCIDENTS=([a_crash]='*(volatile int *)0 = 0' [an_exit]='exit(0)' [a_fork]='fork()')

without_forks_only_its_own_test_is_lost_to() {
    lab_of no_fork
    sed -i "s/^int stack_pop[^{]*{/int fork(void); & ${ACCIDENTS[$1]};/" stack.c
    check
    expect_json stdout '(.failed_cases | sort) == ["kept/pops", "tickets/afresh_fails"]'
    expect_json stdout '[.findings[].kind] - ["wrong-output", "crash", "blocked-call"] == []'
}
for_each without_forks_only_its_own_test_is_lost_to "${!ACCIDENTS[@]}"

a_fault_in_a_teardown_is_found_in() {
    lab_of "$1"
    sed -i '/_fails)/s/ck_assert_int_eq(next_ticket(), 1)/next_ticket()/; /_fails)/s/ next_ticket(); }/ }/' lab/tests.c
    sed -i 's/free(stack->items); //' stack.c
    check
    expect_json stdout 'any(.findings[]; .kind == "leak")'
}
for_each a_fault_in_a_teardown_is_found_in no_fork fixtures

test_an_exit_test_without_forks_is_refused() {
    lab_of endings
    sed -i 's/^    Suite/    setenv("CK_FORK", "no", 1);\n&/' lab/tests.c
    expect_exit 2 cgrade check stack.c --assignment lab
    expect_text stderr CK_NOFORK
    expect_text stderr ends/exits
}

test_a_timeout_is_refused_until_the_limit_is_as_short() {
    lab_of fixtures
    sed -i 's/^    srunner_run_all/    tcase_set_timeout(each, 0.5);\n&/' lab/tests.c
    expect_exit 2 cgrade check stack.c --assignment lab
    expect_text stderr cpu_ms
    printf '[limits]\ncpu_ms = 500\n' >>lab/assignment.ini
    expect_exit 1 cgrade check stack.c --assignment lab
}

test_a_test_is_not_charged_for_the_time_of_those_before_it() {
    lab_of no_fork <<<$'[limits]\ncpu_ms = 100'
    printf '%s\n' '#include <sys/syscall.h>' '#include <time.h>' '#include <unistd.h>' \
        'static long ms(void) { struct timespec t; syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &t);' \
        '    return t.tv_sec * 1000 + t.tv_nsec / 1000000; }' \
        'void think(void) { for (long end = ms() + 30; ms() < end;) continue; }' >>stack.c
    sed -i 's/static int last;/void think(void); think(); &/' stack.c
    check
    expect_json stdout '.failed_cases == ["tickets/afresh_fails"]'
}

test_an_exec_is_named_whether_the_test_or_the_student_calls_it() {
    lab_of endings
    sed -i 's/{ exit(status); }/{ execl("\/bin\/false", "false", NULL); }/; 1a #include <unistd.h>' stack.c
    check
    expect_json stdout '.findings[0] | .kind == "blocked-call" and .count == 3 and .line == 19'
    sed -i 's/quick_exit(2)/execl("a", "a", NULL)/; 1a #include <unistd.h>' lab/tests.c
    expect_exit 2 cgrade check stack.c --assignment lab
    expect_text stderr "\`execl\`"
}

run_tests
