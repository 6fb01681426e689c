#include "explain/evidence.h"

#include <stdlib.h>

static bool matches_at_least(const struct case_result *result, enum match least)
{
    return result->compared.match >= least || result->otherwise.match >= least;
}

bool case_has_answer(const struct case_result *result)
{
    return matches_at_least(result, MATCH_ANSWER);
}

bool case_has_passed(const struct case_result *result)
{
    return matches_at_least(result, MATCH_SPACING);
}

bool case_printed(const struct case_result *result, struct bytes output)
{
    return output.len == result->output_len &&
           bytes_equal(bytes_slice(output, 0, OUTPUT_KEPT), buf_bytes(&result->output));
}

void case_result_release(struct case_result *result)
{
    buf_release(&result->output);
    buf_release(&result->bare_expected);
    buf_release(&result->bare_output);
    free(result->digest);
    free(result->compared.message);
    free(result->otherwise.message);
    *result = (struct case_result){0};
}
