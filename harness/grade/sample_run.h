/* A quick, plain run of a program on a few cases, which gives no mark. */
#ifndef GRADE_SAMPLE_RUN_H
#define GRADE_SAMPLE_RUN_H

#include "examine/examiner.h"

/* Gives `printed` a case for each of `sample`, with the program's output as its `expected`. One
 * that the program did not run to its end has no name. */
void sample_run(const struct examiner *examiner, const struct suite *sample,
                const struct files *files, struct suite *printed);
/* How many of those have the right answer, in whatever text. */
size_t sample_count_right(const struct assignment *assignment, const struct suite *sample,
                          bool in_other_reading, const struct suite *printed);

#endif
