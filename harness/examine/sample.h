/* A quick, plain run of a program on a few cases, which gives no mark. */
#ifndef EXAMINE_SAMPLE_H
#define EXAMINE_SAMPLE_H

#include "compile/program.h"

struct sample_result {
    size_t right, right_otherwise; /* answers, under the assignment's reading and the other */
    bool finds_answer;             /* the exercise does, right or wrong, in the first output */
};

/* A program that was not built gets none right. */
struct sample_result sample_run(const struct program *program, const struct suite *sample);

#endif
