/* A date and a time of day as they are written for people, in any language that ICU has:
 * "Montag, 2. März 2026, 16:00" or "2026年03月2日 星期一 16:00". */
#ifndef LMS_WRITTEN_TIME_H
#define LMS_WRITTEN_TIME_H

#include "base/formats/timestamp.h"

/* Each language's names, which are loaded when first needed. `{0}` is empty. */
struct calendars {
    struct calendar *items;
    size_t count;
};

/* It has a year and a time of day. */
bool written_time_fits(const char *text);
/* Empty unless it is sure. Other words may stand around it, but no other number. */
struct timestamp written_time_read(struct calendars *calendars, const char *text);
void calendars_release(struct calendars *calendars);

#endif
