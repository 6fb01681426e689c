#include "grade/sample_run.h"

#include <stdlib.h>

#include "assignment/compare/compare.h"

void sample_run(const struct examiner *examiner, const struct suite *sample,
                const struct files *files, struct suite *printed)
{
    struct error mishap;

    for (size_t i = 0; i < sample->count; i++)
        *APPEND(printed->cases, printed->count) = test_case_copy(&sample->cases[i]);
    if (examiner_record_outputs(examiner, files, printed, &mishap) == 0)
        return;
    for (struct test_case *test = printed->cases; test < printed->cases + printed->count; test++)
        if (examiner_record_outputs(examiner, files, &(struct suite){test, 1}, &mishap) < 0)
            replace_string(&test->name, NULL);
}

size_t sample_count_right(const struct assignment *assignment, const struct suite *sample,
                          bool in_other_reading, const struct suite *printed)
{
    size_t right = 0;

    for (size_t i = 0; i < printed->count; i++) {
        struct comparison_result compared = {0};
        struct error broken_checker; /* that is not the program's doing */
        struct test_case test = sample->cases[i];

        if (in_other_reading)
            test_case_swap_answers(&test);
        right += printed->cases[i].name &&
                 (compare_output(assignment, &test, &printed->cases[i].expected, &compared,
                                 &broken_checker) < 0 ||
                  compared.match > MATCH_NONE);
        free(compared.message);
    }
    return right;
}
