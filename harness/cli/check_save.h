/* `check --save-case`: the case to look at in a debugger. */
#ifndef CLI_CHECK_SAVE_H
#define CLI_CHECK_SAVE_H

#include "assignment/assignment.h"
#include "model/record.h"

/* Writes the example of the first finding that has one, or else the first visible case, as NAME.in
 * with its NAME.args and NAME.files. A unit test is NAME.test, which holds its name.
 * For a sheet, NAME.part holds that of the part.
 * It does nothing if `name` is NULL. */
int check_save_case(const char *name, const struct assignment *whole, const struct record *record,
                    struct error *err);

#endif
