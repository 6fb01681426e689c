/* Reading one value of assignment.ini. An error's message is made to follow the key's name:
 * "takes yes or no, not 'maybe'". */
#ifndef ASSIGNMENT_VALUE_H
#define ASSIGNMENT_VALUE_H

#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"
#include "model/tenths.h"

int value_whole(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                struct error *err);
int value_points(const char *text, tenths *points, struct error *err);
int value_tolerance(const char *text, double *tolerance, struct error *err);
int value_switch(const char *text, bool *on, struct error *err);
/* Returns the index in `choices`, whatever the case of the letters. */
int value_choice(const char *text, const char *const *choices, size_t count, struct error *err);

#endif
