/* A results folder keeps the time zone in which it was first given a deadline, so that its marks
 * are the same on any machine. */
#ifndef GRADE_STORE_TIME_ZONE_H
#define GRADE_STORE_TIME_ZONE_H

#include <stdbool.h>

#include "base/error.h"

struct time_zone {
    bool is_kept; /* local time is the folder's */
    char *given;  /* TZ as the user had it, or NULL */
};

/* Makes local time that of the folder, if it keeps a zone. */
void time_zone_enter(struct time_zone *zone, const char *dir);
/* Goes back to the user's own. */
void time_zone_leave(struct time_zone *zone);
/* Stores the user's own, unless the folder's is in force. */
int time_zone_keep(const struct time_zone *zone, const char *dir, struct error *err);

#endif
