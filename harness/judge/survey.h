/* Running a few cases ahead of the passes, to learn which of a program's lines are its prompts. */
#ifndef JUDGE_SURVEY_H
#define JUDGE_SURVEY_H

#include "compile/build.h"

/* Makes `own` a copy of the program's assignment whose `answers` know that too. It borrows the
 * rest, so the caller releases only those. */
int survey_prompts(const struct program *program, struct assignment *own, struct error *err);

#endif
