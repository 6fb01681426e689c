/* A file of the student's own comes along if their code includes it, from whichever folder.
 *
 * All the files are compiled in one folder, where compile/units.c finds an included file by its
 * last name. Where that would not do, the #include line is changed to name the file as it is taken.
 */
#ifndef INTAKE_CHOOSE_INCLUDED_H
#define INTAKE_CHOOSE_INCLUDED_H

#include "intake/choose/choice.h"

/* Follows the #include lines of each file that was taken since the last call, and of those in turn.
 */
int included_take(struct choice *choice);
/* Takes what one of the instructor's files includes. */
int included_take_for(struct choice *choice, const struct file *instructors);

#endif
