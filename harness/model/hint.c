#include "model/hint.h"

#include <stdlib.h>

#include "base/alloc.h"

struct hint hint_copy(const struct hint *hint)
{
    struct hint copy = *hint;

    copy.replacement = xstrdup(hint->replacement);
    copy.before = xstrdup(hint->before);
    copy.after = xstrdup(hint->after);
    return copy;
}

void hint_release(struct hint *hint)
{
    free(hint->replacement);
    free(hint->before);
    free(hint->after);
    *hint = (struct hint){0};
}
