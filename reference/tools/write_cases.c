/* Usage: write-cases DIR
 * Writes the named cases to DIR as NAME.in and NAME.out, with a README.md that lists them. */
#include <stdlib.h>

#include "assignment/assignment.h"
#include "base/file.h"
#include "reference/exercise.h"
#include "reference/suite/cases.h"

static const char index_head[] =
    "# Named cases\n\n"
    "`make testcases` writes this folder from `reference/suite/cases_named.c`. The `.out` files "
    "follow\n"
    "the `stated` reading; the last column says where `classic` gives another output.\n\n"
    "| Case | What it tests | Readings |\n"
    "|---|---|---|\n";

static int write_file(const char *dir, const char *name, const char *ending,
                      const struct buf *contents, struct error *err)
{
    char *path = xasprintf("%s/%s%s", dir, name, ending);
    int result = file_write(path, buf_bytes(contents), 0666, err);

    free(path);
    return result;
}

static int write_case(const char *dir, struct test_case *test, struct buf *index, struct error *err)
{
    const struct buf *stated = &test->expected.text, *classic = &test->other_answer;

    assignment_work_out(&(struct assignment){.exercise = &built_in_exercise}, test);
    buf_printf(index, "| `%s` | %s | %s |\n", test->name, test->description,
               bytes_equal(buf_bytes(stated), buf_bytes(classic)) ? "agree" : "differ");
    if (write_file(dir, test->name, ".in", &test->input.text, err) < 0)
        return -1;
    return write_file(dir, test->name, ".out", stated, err);
}

int main(int argc, char **argv)
{
    struct suite suite = {0};
    struct buf index = {0};
    struct error err;
    int result = argc == 2 ? 0 : fail_input(&err, "usage: write-cases DIR");

    cases_add_named(&suite);
    buf_add_string(&index, index_head);
    for (size_t i = 0; result == 0 && i < suite.count; i++)
        result = write_case(argv[1], &suite.cases[i], &index, &err);
    if (result == 0)
        result = write_file(argv[1], "README", ".md", &index, &err);
    buf_release(&index);
    suite_release(&suite);
    return result < 0 ? error_print(&err) : 0;
}
