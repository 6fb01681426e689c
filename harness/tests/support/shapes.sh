# shellcheck shell=bash
# For tests of assignments of several files. Source it after e2e.sh.

# Writes lab/, a library with provided code, a driver, Check tests and a solution, and no cases.
# The arguments are further lines of its assignment.ini.
write_library() {
    mkdir -p lab/solution
    printf '%s\n' '[assignment]' 'sources = maths.h twice.c square.c' 'provided = course.h course.c' \
        'solution = solution' "$@" >lab/assignment.ini
    echo 'int get_int(void);' >lab/course.h
    cat >lab/course.c <<'END'
#include <stdio.h>
int get_int(void) { int n; return scanf("%d", &n) == 1 ? n : 0; }
END
    echo 'int twice(int n), square(int n);' >lab/solution/maths.h
    printf '#include "maths.h"\nint twice(int n) { return n + n; }\n' >lab/solution/twice.c
    printf '#include "maths.h"\nint square(int n) { return n * n; }\n' >lab/solution/square.c
    cat >lab/driver.c <<'END'
#include <stdio.h>
#include "course.h"
#include "maths.h"
int main(void) { int n = get_int() % 1000; printf("%d %d\n", twice(n), square(n)); return 0; }
END
    cat >lab/tests.c <<'END'
#include <check.h>
#include "maths.h"
START_TEST(doubles) { ck_assert_int_eq(twice(3), 6); } END_TEST
START_TEST(doubles_much) { ck_assert_int_eq(twice(1357913), 2715826); } END_TEST
int main(void)
{
    Suite *suite = suite_create("maths");
    TCase *small = tcase_create("small"), *large = tcase_create("large");
    tcase_add_test(small, doubles);
    tcase_add_test(large, doubles_much);
    suite_add_tcase(suite, small);
    suite_add_tcase(suite, large);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    srunner_free(runner);
    return 0;
}
END
}
