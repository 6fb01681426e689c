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

# The tests use what only the student's file declares. Each is the code before a `main` that calls add().
declare -A LISTED=(
    [a_main_that_prepares_for_the_student]='static Stack shared;
static int count;
static void reset(int less) { shared.top = EMPTY - less; }
static void load(void) { count = 2; }
START_TEST(a) { ck_assert(shared.top == EMPTY); }
static void add(Suite *s) { TCase *tc = tcase_create("t"); reset(0); load();
    tcase_add_loop_test(tc, a, 0, count); suite_add_tcase(s, tc); }'
    [globals_and_helpers]='static Stack s, *tc = NULL; struct pair { Stack one; }; typedef Stack *Ref;
static Ref make(Ref old) { return old ? make(NULL) : &s; }
static void setup(void) { s.top = EMPTY; } static void teardown() { tc = make(tc); }
START_TEST(a) { ck_assert(make(NULL)->top == EMPTY); } END_TEST
START_TEST(b) { struct pair p = {s}; ck_assert(p.one.top == EMPTY); } END_TEST
static void add(Suite *suite) { TCase *tc = tcase_create("t"); Suite *s = suite;
    tcase_add_checked_fixture(tc, setup, teardown); tcase_add_unchecked_fixture(tc, NULL, NULL);
    tcase_add_test(tc, a); tcase_add_test(tc, b); suite_add_tcase(s, tc); }'
    [a_table_that_sets_a_loop]='enum { FEWER = 1, SPARE }; typedef struct row { int n; } Row;
static const Row other[] = {{0}}, rows[] = {{1}, {2}, {3}};
#define COUNT (sizeof rows / sizeof *rows)
static int count(void) { return COUNT - FEWER; }
START_TEST(a) { Stack s = {rows[_i].n}; ck_assert(s.top != other->n); }
static void add(Suite *s) { TCase *tc = tcase_create("t"); tcase_add_loop_test(tc, a, 0, count()); suite_add_tcase(s, tc); }'
    [macros_and_pointers]='static void expect(int n) { Stack s = {n}; ck_assert(s.top == n); }
#define TEST_OF(name, n) START_TEST(name) { expect(n); } END_TEST
#define ADD(test) tcase_add_test(tc, test)
TEST_OF(a, 1)
TEST_OF(b, 2)
static void first(TCase *tc) { ADD(a); } static void second(TCase *tc) { ADD(b); }
static void (*adders[])(TCase *) = {first, second};
static void add(Suite *s) { TCase *tc = tcase_create("t"); adders[0](tc); adders[1](tc); suite_add_tcase(s, tc); }'
)

lab_that_includes_the_students_file() {
    mkdir lab
    printf '[assignment]\nsource = stack.c\ntests = tests.c\n' >lab/assignment.ini
    printf '%s\n' '#include <check.h>' '#include "stack.c"' "$1" \
        'int main(void) { Suite *s = suite_create("s"); add(s); srunner_run_all(srunner_create(s), CK_SILENT); }' >lab/tests.c
    printf '%s\n' 'typedef struct { int top; } Stack;' 'enum { EMPTY = -1 };' >stack.c
}

tests_are_listed_with_no_student_despite() {
    lab_that_includes_the_students_file "${LISTED[$1]}"
    check
    expect_json stdout '.status == "passed" and .cases.total == 2'
}
for_each tests_are_listed_with_no_student_despite "${!LISTED[@]}"

test_a_list_that_needs_the_students_names_is_refused() {
    lab_that_includes_the_students_file 'START_TEST(a) { }
static void add(Suite *s) { TCase *tc = tcase_create("t"); tcase_add_loop_test(tc, a, EMPTY, 1); suite_add_tcase(s, tc); }'
    expect_exit 2 cgrade check stack.c --assignment lab
    expect_text stderr EMPTY
    expect_text stderr tests.c:4
}

run_tests
