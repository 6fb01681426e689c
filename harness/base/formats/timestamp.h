/* The times in LMS names, and the deadline that they are held against. */
#ifndef BASE_FORMATS_TIMESTAMP_H
#define BASE_FORMATS_TIMESTAMP_H

#include <time.h>

#include "base/buf.h"
#include "base/error.h"

/* A clock reading with no zone, "2026-03-02T09:15:07", which sorts as text. Empty if unknown. */
struct timestamp {
    char text[sizeof "2026-03-02T09:15:07"];
};

struct deadline {
    time_t instant;
    long skew; /* how far east of local time its own zone is; 0 if it names none, or UTC */
};

/* Seconds east of UTC. */
long local_offset(time_t instant);

/* Reads "2026-03-02", "2026-03-02 23:59" or "2026-03-02T23:59:30+01:00". The day or the minute
 * counts to its end, and with no zone the time is local. */
int deadline_parse(const char *text, struct deadline *deadline, struct error *err);

/* Reads a date and a time of day as an LMS puts them in a name: "2026-03-02-09-15-07",
 * "Mar 2, 2026 915 AM" or "2 March 2026 2115". */
bool timestamp_parse(struct bytes text, struct timestamp *time);

#endif
