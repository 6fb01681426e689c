/* The command that a student types to see a failing case again. */
#ifndef EXPLAIN_RERUN_H
#define EXPLAIN_RERUN_H

#include "explain/evidence.h"

/* Printable, to free(). NULL if no short command would work where the report will be read. */
char *rerun_command(const struct evidence *evidence, const struct example *example);
/* How the program is started, likewise. NULL unless the case has files, or some case arguments. */
char *rerun_command_line(const struct suite *suite, const struct input *input);
/* Whether the student is in the students' repository, where the commands are make's. */
bool rerun_is_by_make(const struct evidence *evidence);

#endif
