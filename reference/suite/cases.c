#include "reference/suite/cases.h"

#include <string.h>

struct test_case *cases_add(struct suite *suite, const struct game *game, const char *group,
                            const char *name_format, ...)
{
    struct buf name = {0};
    va_list args;

    buf_printf(&name, "%s-", group);
    va_start(args, name_format);
    buf_vprintf(&name, name_format, args);
    va_end(args);

    struct test_case *test = suite_add(suite, name.data, group, bytes_of(""));
    game_write(game, &test->input.text);
    buf_release(&name);
    return test;
}

int target_out_of_reach(const struct grid *grid)
{
    int target = 2048;

    while (target <= grid_sum(grid))
        target *= 2;
    return target;
}
