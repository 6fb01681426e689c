#!/usr/bin/env bash
# Students' files built with the instructor's: `sources`, `provided`, `driver` and `tests`.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# A library that keeps a block for good, and has a constructor and a destructor.
provide_library() {
    echo 'provided = course.h course.c' | lab one two three
    put lab/course.h 'void say(const char *word, int length);'
    put lab/course.c '#include <stdio.h>' '#include <stdlib.h>' 'static int starts;' \
        '__attribute__((constructor)) static void start(void) { starts++; }' \
        '__attribute__((destructor)) static void end(void) { if (starts == 1) puts("d"); }' \
        'void say(const char *word, int length) { *(char *)malloc(1) = 0;' \
        'while (length--) if (*word++) putchar(word[-1]); }'
}

test_a_provided_library_is_linked_and_its_leaks_cost_nothing() {
    provide_library
    put main.c '#include <course.h>' 'int main(void) { say("hel", 3); }'
    check 0 main.c
    expect_json stdout '.cases.batched == 3 and .findings == []'
}

test_a_fault_in_provided_code_is_shown_at_the_students_call() {
    provide_library
    put main.c '#include "course.h"' 'int main(void) {' 'say("hel", 5);' '}'
    check 1 main.c
    expect_json stdout 'any(.findings[]; .kind == "out-of-bounds" and .file == "main.c" and .line == 3)'
}

test_a_provided_file_that_cannot_compile_is_the_assignments_error() {
    provide_library
    put main.c 'int main(void) { }'
    echo 'oops' >>lab/course.c
    check 2 main.c
    expect_text stderr "'course.c' does not compile"
    put lab/course.c '#include "forgotten.h"'
    check 2 main.c
    expect_text stderr "'forgotten.h'"
}

test_findings_name_the_file_among_several() {
    lab any
    sed -i 's/source = .*/sources = *.c *.h/' lab/assignment.ini
    put work/main.c '#include "Say.h"' '#include "word.c"' 'int main(void) { say(word); }'
    put work/word.c 'const char *word = "held";'
    put work/say.h 'void say(const char *word);'
    put work/say.c '#include <stdio.h>' '#include <string.h>' '' \
        'void say(const char *word) { puts(strdup(word)); }'
    check 1 work
    expect_json stdout '.score == 95 and any(.findings[]; .kind == "leak" and .file == "say.c" and .line == 4)'
}

a_driver_sets_the_students_main_aside() {
    echo 'driver = driver.c' | lab any
    put main.c 'const char *word(void) { return "held"; }' 'int helper(void) { return 1; }' \
        'int main(void) { return helper(); }'
    case $1 in
    when_it_links) put lab/driver.c 'const char *word(void);' 'void helper(void) { }' ;;
    when_it_includes) put lab/driver.c '#include "main.c"' ;;
    esac
    printf '#include <stdio.h>\nint main(void) { puts(word()); }\n' >>lab/driver.c
    check 0 main.c
    expect_json stdout '.findings == []'
}
for_each a_driver_sets_the_students_main_aside when_it_{links,includes}

test_a_driver_that_includes_the_students_file_is_blamed_for_its_syntax_alone() {
    echo 'driver = driver.c' | lab any
    put lab/driver.c '#include "main.c"' 'int main(void) { return answer; }'
    put main.c 'int other;'
    check 1 main.c
    put main.c 'int answer;' 'void f(void) {'
    check 1 main.c
    expect_json stdout '.findings[0] | .file == "main.c" and .line == 2'
    put main.c 'int answer;'
    sed -i 's/;//' lab/driver.c
    check 3 main.c
    expect_json stdout '.score == null and (.error | test("driver.c"))'
}

# The tests use a type from the student's header, and there is no solution.
give_tests() {
    put lab/assignment.ini '[assignment]' 'sources = box.c box.h' 'tests = tests.c'
    cat >lab/tests.c <<'END'
#include <check.h>
#include <signal.h>
#include "../src/box.h"
static struct box *box, unused[BOX_SIZE];
static const int values[] = {3, 4};
static void setup(void) { box = box_new(); }
static void teardown(void) { box_free(box); }
START_TEST(keeps) { box_put(box, values[_i]); ck_assert_int_eq(box->value, values[_i]); }
START_TEST(starts_empty) { ck_assert_msg(box->value == 0, "it holds %d", box->value); }
START_TEST(aborts) { box_put(box, -1); }
START_TEST(exits) { box_put(box, 0); }
int main(void)
{
    Suite *suite = suite_create("box");
    TCase *core = tcase_create("core"), *ends = tcase_create("ends");
    tcase_add_checked_fixture(core, setup, teardown);
    tcase_add_loop_test(core, keeps, 0, sizeof values / sizeof *values);
    tcase_add_test(core, starts_empty);
    tcase_add_unchecked_fixture(ends, setup, teardown);
    tcase_add_test_raise_signal(ends, aborts, SIGABRT);
    tcase_add_exit_test(ends, exits, 0);
    suite_add_tcase(suite, core);
    suite_add_tcase(suite, ends);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    return srunner_ntests_failed(runner);
}
END
    put work/box.h '#define BOX_SIZE 1' 'struct box { int value; } *box_new(void);' \
        'void box_put(struct box *, int), box_free(struct box *);'
    put work/box.c '#include <stdio.h>' '#include <stdlib.h>' '#include "box.h"' \
        'struct box *box_new(void) { return calloc(1, sizeof(struct box)); }' \
        'void box_put(struct box *box, int value) {' 'if (value < 0) abort();' \
        'if (value == 0) exit(0);' 'box->value = value; }' \
        'void box_free(struct box *box) { free(box); }' 'int main(void) { puts("held"); }'
}

test_each_check_test_is_a_case_and_each_tcase_a_group() {
    give_tests
    check 0 work
    expect_json stdout '.cases.passed == 5 and .cases.batched == 5 and .findings == []'
    expect_json stdout '[.groups[].name] == ["core", "ends", "memory"]'
}

test_a_check_test_fails_alone_with_its_name_and_message() {
    give_tests
    sed -i 's/box->value = value;/box->value = 3;/; s/free(box);/& *(char *)malloc(1) = 0;/' work/box.c
    check 1 work
    expect_json stdout '.cases.passed == 4'
    expect_text stdout 'core/keeps-1'
    expect_text stdout 'box->value == 3, values[_i] == 4'
    expect_kinds 'leak wrong-output'
}

test_a_check_test_that_exits_or_crashes_fails_alone() {
    give_tests
    sed -i 's/value == 0/value == 0 || value == 3/; s/value < 0/value < 0 || value == 4/' work/box.c
    check 1 work
    expect_json stdout '.cases.passed == 3'
    expect_kinds 'crash wrong-output'
    expect_text stdout 'exit(0)'
}

test_a_missing_function_fails_only_the_tests_that_call_it() {
    give_tests
    put lab/plain.out held
    check 0 work
    expect_json stdout '.cases.passed == 6'
    sed -i 's/^void box_free/void release/' work/box.c
    check 1 work
    expect_json stdout '.cases.passed == 3 and any(.findings[]; .message | test("box_free"))'
}

run_tests
