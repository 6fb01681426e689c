#include "explain/causes/boundary_words.h"

static char *describe(const struct boundary *it)
{
    if (it->kind == BOUNDARY_OF_START)
        return xasprintf("`%s` starts one too %s", it->subject, it->falls_short ? "low" : "high");
    if (it->kind == BOUNDARY_OF_CHOICE)
        return xasprintf("`%s` is %s when its two sides are equal, and that is where it goes wrong",
                         it->subject, it->falls_short ? "false" : "true");
    return xasprintf("%s loop %s, when the two sides of `%s` are equal",
                     it->mends_one ? "On this input, this" : "This",
                     it->falls_short ? "stops one turn too soon" : "runs one turn too many",
                     it->subject);
}

static char *next_step(const struct boundary *it)
{
    if (it->kind == BOUNDARY_OF_START)
        return xasprintf("Work out the first value that `%s` should have.", it->subject);
    if (it->kind == BOUNDARY_OF_LOOP)
        return xstrdup("Work out the first and the last value that this loop should handle, and "
                       "make it fit them.");
    return xasprintf("Decide what should happen when the two are equal%s.",
                     it->mends_all ? "" : ", here and in each comparison like it");
}

void cause_add_boundary(const struct boundary *boundary, struct cause *cause)
{
    replace_string(&cause->route, describe(boundary));
    append_printf(&cause->route, ": a trial with only that changed got the right answer on %s",
                  boundary->mends_all ? "every case that you can see" : "this case");
    replace_string(&cause->hint, next_step(boundary));
    cause->place = boundary->place;
    if (!cause->id)
        cause->id = boundary->kind == BOUNDARY_OF_CHOICE ? "equal-case" : "off-by-one";
}
