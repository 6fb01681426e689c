/* The places where a program can be off by one, each with the edit that moves it by one. */
#ifndef SOURCE_EDITS_BOUNDARIES_H
#define SOURCE_EDITS_BOUNDARIES_H

#include "model/route.h"
#include "source/edits/mutants.h"

struct boundaries {
    struct mutants edits;
    struct boundary *items; /* one for each edit, with no file in its place */
};

/* The comparisons come first, and then the counters. `source` must outlive the result. */
struct boundaries boundaries_find(struct bytes source);
void boundaries_release(struct boundaries *boundaries);

#endif
