#include "model/check_case.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/check_protocol.h"

enum { LONGEST_MESSAGE = 1000 };

struct test_case *check_case_add(struct suite *suite, const char *name, const char *group)
{
    struct test_case *test = suite_add(suite, name, group, bytes_of(""));

    test->named = true;
    strlist_add(&test->input.arguments, CHECK_OPTION);
    strlist_add(&test->input.arguments, name);
    test->expected[0].any_text = true;
    files_put(&test->expected[0].files, CHECK_RESULT_FILE, bytes_of(CHECK_PASSED));
    return test;
}

bool is_check_case(const struct test_case *test)
{
    return test->input.arguments.count && strcmp(test->input.arguments.items[0], CHECK_OPTION) == 0;
}

char *check_case_failure(const struct test_case *test, const struct output *actual)
{
    const struct file *file = files_find(&actual->files, CHECK_RESULT_FILE);
    struct bytes result = file ? buf_bytes(&file->contents) : bytes_of("");

    if (bytes_equal(result, bytes_of(CHECK_PASSED)))
        return NULL;
    if (result.len == 0)
        return xasprintf("the test %s failed: the program ended before the test did", test->name);
    char *why = text_printable_line(bytes_trim(result), LONGEST_MESSAGE);
    char *message = xasprintf("the test %s failed: %s", test->name, why);
    free(why);
    return message;
}
