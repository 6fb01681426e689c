/* Files that are named as part of a case, and that nothing reads. */
#ifndef ASSIGNMENT_CASES_CASE_STRAYS_H
#define ASSIGNMENT_CASES_CASE_STRAYS_H

#include "assignment/cases/case_folders.h"

/* Refuses the first such file, unless it is a note, a backup, a program or named in the settings.
 */
int case_strays_refuse(const struct case_search *search, const struct listing *listing,
                       struct error *err);

/* Such as the a.out that compiling the solution by hand leaves behind. */
bool is_compiled_program(const char *path);

#endif
