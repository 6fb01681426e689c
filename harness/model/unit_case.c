#include "model/unit_case.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "base/text.h"
#include "model/unit_protocol.h"

enum { LONGEST_MESSAGE = 1000 };

struct test_case *unit_case_add(struct suite *suite, const char *name, const char *group)
{
    struct test_case *test = suite_add(suite, name, group, bytes_of(""));

    test->named = true;
    unit_case_ask(&test->input, name);
    test->expected.any_text = true;
    files_put(&test->expected.files, UNIT_RESULT_FILE, bytes_of(UNIT_PASSED));
    return test;
}

void unit_case_ask(struct input *input, const char *name)
{
    strlist_add(&input->arguments, UNIT_OPTION);
    strlist_add(&input->arguments, name);
}

static bool asks_for_a_test(const struct input *input)
{
    return input->arguments.count == 2 && strcmp(input->arguments.items[0], UNIT_OPTION) == 0;
}

bool is_unit_case(const struct test_case *test)
{
    return asks_for_a_test(&test->input);
}

char *unit_case_new_password(const struct input *input)
{
    return asks_for_a_test(input) ? xasprintf("%012" PRIx64, rng_secret()) : NULL;
}

struct bytes unit_case_said(const struct output *actual)
{
    const struct file *file = files_find(&actual->files, UNIT_RESULT_FILE);

    return file ? buf_bytes(&file->contents) : bytes_of("");
}

void unit_case_verify(const char *password, struct output *actual)
{
    if (bytes_find(unit_case_said(actual), password))
        files_put(&actual->files, UNIT_RESULT_FILE, bytes_of(UNIT_PASSED));
    else if (unit_case_passed(actual))
        files_put(&actual->files, UNIT_RESULT_FILE, bytes_of(""));
}

bool unit_case_passed(const struct output *actual)
{
    return bytes_equal(unit_case_said(actual), bytes_of(UNIT_PASSED));
}

char *unit_case_failure(const struct test_case *test, const struct output *actual)
{
    struct bytes result = unit_case_said(actual);

    if (unit_case_passed(actual))
        return NULL;
    if (result.len == 0)
        return xasprintf("the test %s failed: the program ended before the test did", test->name);
    char *why = text_printable_line(bytes_trim(result), LONGEST_MESSAGE);
    char *message = xasprintf("the test %s failed: %s", test->name, why);
    free(why);
    return message;
}
