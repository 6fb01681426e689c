#include "model/case.h"

#include <stdlib.h>
#include <string.h>

struct test_case *suite_add(struct suite *suite, const char *name, const char *group,
                            struct bytes input)
{
    struct test_case *test = APPEND(suite->cases, suite->count);

    test->name = xstrdup(name);
    test->group = xstrdup(group);
    buf_add(&test->input, input);
    return test;
}

const struct test_case *suite_find(const struct suite *suite, const char *name)
{
    for (size_t i = 0; i < suite->count; i++)
        if (strcmp(suite->cases[i].name, name) == 0)
            return &suite->cases[i];
    return NULL;
}

void test_case_release(struct test_case *test)
{
    free(test->name);
    free(test->group);
    free(test->description);
    free(test->path);
    buf_release(&test->input);
    for (size_t reading = 0; reading < MAX_READINGS; reading++)
        buf_release(&test->expected[reading]);
    *test = (struct test_case){0};
}

void suite_release(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        test_case_release(&suite->cases[i]);
    free(suite->cases);
    *suite = (struct suite){0};
}
