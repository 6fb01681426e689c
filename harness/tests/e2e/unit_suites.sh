#!/usr/bin/env bash
# Unit tests in several files, with Unity or a plain main, and functions that are still to be written.
. harness/tests/support/e2e.sh

# Just enough of Unity's interface, since a course brings its own copy.
small_unity() {
    mkdir -p "$1"
    cat >"$1/unity_internals.h" <<'END'
#include <setjmp.h>
typedef void (*UnityTestFunction)(void);
extern struct storage { int TestFailures, TestIgnores, CurrentTestFailed, CurrentTestIgnored, count; const char *name; jmp_buf out; } Unity;
void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line);
void UnityStop(const char *file, int line, const char *why, int *count);
int UnityEnd(void);
END
    cat >"$1/unity.h" <<'END'
#include "unity_internals.h"
void setUp(void);
#define UNITY_BEGIN() 0
#define UNITY_END() UnityEnd()
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_ASSERT(ok) ((ok) ? (void)0 : UnityStop(__FILE__, __LINE__, "FAIL: not " #ok, &Unity.TestFailures))
#define TEST_IGNORE_MESSAGE(why) UnityStop(__FILE__, __LINE__, "IGNORE", &Unity.TestIgnores)
#define TEST_IGNORE() TEST_IGNORE_MESSAGE(0)
END
    cat >"$1/unity.c" <<'END'
#include <stdio.h>
#include "unity.h"
struct storage Unity;
void UnityStop(const char *file, int line, const char *why, int *count)
{
    char text[200];
    snprintf(text, sizeof text, "%s:%d:%s:%s\n", file, line, Unity.name, why);
    for (char *at = text; *at; at++) putchar(*at);
    ++*count;
    longjmp(Unity.out, 1);
}
void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line)
{
    Unity.name = name;
    Unity.count++;
    if (setjmp(Unity.out) == 0) { setUp(); test(); }
}
int UnityEnd(void) { printf("%d Tests %d Failures %d Ignored\n", Unity.count, Unity.TestFailures, Unity.TestIgnores); return Unity.TestFailures; }
END
}

# lab TESTS [SETTING...]
lab() {
    small_unity lab/test-framework
    printf '%s\n' '[assignment]' 'sources = calc.c calc.h' "tests = $1" "${@:2}" >lab/assignment.ini
    cat >lab/unit.c <<'END'
#include "test-framework/unity.h"
#include "calc.h"
static int base;
void setUp(void) { base = 2; }
static void test_add(void) { TEST_ASSERT(add(base, 3) == 5); }
static void test_pair(void) { TEST_IGNORE(); struct pair p = split(47); TEST_ASSERT(p.ones == 7); }
static void test_first(void) { TEST_IGNORE(); TEST_ASSERT(next() == 1); }
static void test_second(void) { TEST_IGNORE(); TEST_ASSERT(next() == 2); }
static void test_off(void) { TEST_IGNORE_MESSAGE("not this year"); TEST_ASSERT(0); }
int main(void)
{
    UNITY_BEGIN();
    RUN_TEST(test_add);
    RUN_TEST(test_pair);
    RUN_TEST(test_first);
    RUN_TEST(test_second);
    RUN_TEST(test_off);
    return UNITY_END();
}
END
    printf '%s\n' '#include "calc.h"' '#include <assert.h>' '#include <stdlib.h>' \
        'int main(void) { assert(add(-1, 1) == 0); exit(0); }' >lab/plain.c
    cat >lab/suite.c <<'END'
#include <check.h>
#include "calc.h"
START_TEST(counts) { ck_assert_int_eq(next(), 1); }
int main(void)
{
    Suite *s = suite_create("s");
    TCase *t = tcase_create("core");
    tcase_add_test(t, counts);
    suite_add_tcase(s, t);
    srunner_run_all(srunner_create(s), CK_NORMAL);
}
END
    mkdir work
    printf '%s\n' 'int add(int, int);' 'int next(void);' 'struct pair { int tens, ones; };' \
        'struct pair split(int);' >work/calc.h
    printf '%s\n' '#include <stdlib.h>' '#include "calc.h"' 'int add(int a, int b) { return a + b; }' \
        'int next(void) { static int n; return ++n; }' \
        'struct pair split(int n) { return (struct pair){n / 10, n % 10}; }' >work/calc.c
}

expect_failed() {
    expect_exit 1 cgrade check work --assignment lab --format json
    expect_json stdout ".status == \"failed\" and (.failed_cases | sort) == $1"
}

test_three_kinds_of_file_go_together_and_a_test_may_need_an_earlier_one() {
    lab 'unit.c plain.c suite.c'
    expect_exit 0 cgrade check work --assignment lab --format json
    expect_json stdout '.score == 100 and .cases.total == 6 and [.groups[].name] == ["plain", "core", "unit", "memory"]'
}

test_one_main_can_run_the_tests_of_other_files() {
    lab 'main.c more.c'
    sed 's/^int main(void)/void run_all(void)/' lab/suite.c >lab/more.c
    echo 'void run_all(void); int main(void) { run_all(); }' >lab/main.c
    echo 'int run_all(void) { return 0; }' >>work/calc.c
    expect_exit 0 cgrade check work --assignment lab --format json
    expect_json stdout '.score == 100 and .groups[0].name == "core"'
}

test_an_ignored_test_counts_and_its_line_is_told() {
    lab unit.c
    sed -i 's/n % 10/n % 9/' work/calc.c
    expect_failed '["test_pair"]'
    expect_text stdout 'p.ones == 7 (unit.c:6)'
}

test_a_crash_costs_only_its_own_test() {
    lab unit.c
    sed -i 's/return a + b/return *(int *)0/' work/calc.c
    expect_failed '["test_add"]'
}

test_an_endless_loop_costs_only_its_own_test() {
    lab unit.c '[limits]' 'cpu_ms = 100'
    sed -i 's/return a + b/for (;;)/' work/calc.c
    expect_failed '["test_add"]'
}

test_a_function_that_is_not_written_costs_only_its_tests() {
    lab 'unit.c plain.c suite.c'
    sed -i /next/d work/calc.c
    expect_failed '["suite.c/core/counts", "unit.c/test_first", "unit.c/test_second"]'
    expect_text stdout 'next()'
    expect_json stdout '.findings[0].hint | test("write.*next"; "i")'
    echo 'static int next(void) { return 1; } int use(void) { return next(); }' >>work/calc.c
    sed -i /next/d work/calc.h
    expect_exit 1 cgrade check work --assignment lab --format json
    expect_json stdout '.findings[0].hint | test("static.*next")'
}

test_a_void_main_passes_by_returning() {
    lab plain.c
    printf '%s\n' '#include <assert.h>' '#include "calc.h"' \
        'void main(void) { assert(add(3, 2) == 5); if (next()) return; }' >lab/plain.c
    expect_exit 0 cgrade check work --assignment lab
    sed -i 's/a + b/a - b/' work/calc.c
    expect_failed '["plain.c"]'
}

test_a_type_that_is_not_declared_costs_only_its_tests() {
    lab 'unit.c plain.c other.c'
    printf '%s\n' '#include <assert.h>' '#include "calc.h"' 'struct pair p;' 'int main(void) { assert(!p.ones); }' >lab/other.c
    sed -i /pair/d work/calc.[ch]
    expect_failed '["other.c", "unit.c/test_pair"]'
}

test_a_misspelt_call_of_the_students_own_is_still_a_compile_error() {
    lab unit.c
    sed -i 's/return a + b/return plus(a, b)/' work/calc.c
    expect_exit 1 cgrade check work --assignment lab --format json
    expect_json stdout '.status == "compile-error"'
}

test_a_student_can_neither_exit_early_nor_turn_asserts_off() {
    lab 'unit.c plain.c'
    sed -i 's/return a + b/exit(0)/' work/calc.c
    expect_failed '["plain.c", "unit.c/test_add"]'
    sed -i 's/exit(0)/return 5/' work/calc.c
    echo '#define NDEBUG' >>work/calc.h
    expect_failed '["plain.c"]'
    expect_text stdout 'add(-1, 1) == 0'
}

test_other_frameworks_are_refused() {
    lab other.c
    printf '%s\n' '#include <CUnit/Basic.h>' 'int main(void) { }' >lab/other.c
    expect_exit 2 cgrade check work --assignment lab
    expect_text stderr CUnit
    expect_text stderr driver
    printf '%s\n' '#include <stdio.h>' 'int main(void) { puts("FAIL"); }' >lab/other.c
    expect_exit 2 cgrade check work --assignment lab
    expect_text stderr 'assert()'
}

test_a_package_has_the_visible_tests_and_both_checks_agree() {
    lab 'unit.c plain.c suite.c' 'hidden = test_pair suite.c'
    cgrade package student --assignment lab --out repo
    expect_equal "$(grep -rl 'split(47)\|counts)' repo/samples repo/grader/assignment)" ''
    cp work/* repo
    expect_exit 0 cgrade check work --assignment repo/grader/assignment
    expect_exit 0 sh repo/grader/basic-test.sh
    sed -i 's/return a + b/return 5/; s/++n/1/' repo/calc.c
    expect_exit 1 sh repo/grader/basic-test.sh
    expect_text stdout 'plain.c'
    expect_text stdout 'test_second'
}

test_a_package_can_be_left_with_one_program() {
    lab 'unit.c plain.c' 'hidden = plain.c'
    cgrade package student --assignment lab --out repo
    expect_exit 0 cgrade check work --assignment repo/grader/assignment --format json
    expect_json stdout '.cases.passed == 4'
}

run_tests
