#include "explain/causes/cause.h"

#include <stdlib.h>

void cause_release(struct cause *cause)
{
    free(cause->clause);
    free(cause->other);
    free(cause->hint);
    *cause = (struct cause){0};
}

struct slip_case cause_case_at(const struct evidence *evidence, size_t index)
{
    const struct test_case *test = &evidence->assignment->suite.cases[index];
    const struct case_result *result = &evidence->results[index];

    if (result->is_bare)
        return (struct slip_case){buf_bytes(&test->input.text), buf_bytes(&result->bare_expected),
                                  buf_bytes(&result->bare_output), bytes_of("")};
    return (struct slip_case){buf_bytes(&test->input.text), buf_bytes(&test->expected.text),
                              buf_bytes(&result->output), bytes_of("")};
}
