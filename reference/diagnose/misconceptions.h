/* The mistakes that can be named. Their ids appear in results, so they must not change. */
#ifndef REFERENCE_DIAGNOSE_MISCONCEPTIONS_H
#define REFERENCE_DIAGNOSE_MISCONCEPTIONS_H

#include "reference/diagnose/faulty_game.h"

enum { MAX_VARIANTS = 9 };

enum misconception_form {
    AS_LISTED,
    PER_DIRECTION, /* each variant may also affect U alone, or L alone */
    EVIDENT,       /* its message only says what the outputs show, so no rival can make it false */
};

struct misconception {
    const char *id;
    const char *message; /* must be true of every variant */
    const char *hint;    /* gives away no code */
    enum misconception_form form;
    struct model variants[MAX_VARIANTS]; /* `{0}` past the last */
};

extern const struct misconception misconceptions[];
extern const size_t misconception_count;

/* One variant of a misconception, in the directions that it affects. */
struct suspect {
    const struct misconception *misconception;
    struct model model;
    char only_in; /* LEFT or UP if it was narrowed to that, else 0 */
};

/* In the order of the table. The caller frees the result. */
struct suspect *suspects_list(size_t *count);

/* A program may follow either reading and be written in either of two ways. These are its `basis`,
 * to which suspects are added. */
struct model model_basis(enum reading reading, bool in_passes);

#endif
