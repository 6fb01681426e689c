/* All that lies between the sum of a record's groups and its score. */
#ifndef REPORT_CORRECTIONS_H
#define REPORT_CORRECTIONS_H

#include "model/record.h"

/* The strings are the record's, or constant. */
struct correction {
    const char *name, *reason;
    tenths points; /* negative if they were taken off */
};

enum { MOST_CORRECTIONS = 5 };

/* With the groups' scores, they add up to the record's score. There are none without a score. */
struct corrections {
    struct correction items[MOST_CORRECTIONS];
    size_t count;
};

struct corrections corrections_of(const struct record *record);

#endif
