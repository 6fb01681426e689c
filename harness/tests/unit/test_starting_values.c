#include <stdlib.h>

#include "source/starting_values.h"
#include "tests/support/unit.h"

static const struct {
    const char *before, *after;
} bodies[] = {
    {"int a, b = f(1, c), d[2], *e;", "int a = 32767, b = f(1, c), d[2], *e = 0;"},
    {"unsigned char c; struct node *n, m;", "unsigned char c = 1; struct node *n = 0, m;"},
    {"for (long i; i < n; i++, j) { double x; }",
     "for (long i = 32767; i < n; i++, j) { double x = 32767; }"},
    {"static int a; Point p; a = b * c; return a * b;", NULL},
    {"struct { int x, y; } p; typedef int whole; int f(int a, int b);", NULL},
};

START_TEST(only_plain_local_variables_get_a_value)
{
    const char *wanted = bodies[_i].after ? bodies[_i].after : bodies[_i].before;
    char *before = xasprintf("int g;\nint main(void) { %s }\n", bodies[_i].before);
    char *after = xasprintf("int g;\nint main(void) { %s }\n", wanted);
    struct files files = {0}, started = {0};

    files_put(&files, "a.c", bytes_of(before));
    starting_values_add(&files, &started);
    ck_assert_str_eq(buf_string(&started.items[0].contents), after);
    files_release(&files);
    files_release(&started);
    free(before);
    free(after);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_plain_local_variables_get_a_value, 0, COUNT_OF(bodies));
}
