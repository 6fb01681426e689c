/* What Moodle's grading worksheet says of each student's work, in any language. */
#ifndef LMS_WORKSHEET_STATE_H
#define LMS_WORKSHEET_STATE_H

#include "lms/roster.h"

/* Sets each student's `late`, `late_seconds`, `draft`, `locked`, `submitted` and `due`. */
void worksheet_read_states(struct roster *roster);

#endif
