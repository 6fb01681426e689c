/* Where in its output a program read its input, as runner/reads.c reports it. */
#ifndef RUN_READ_POINTS_H
#define RUN_READ_POINTS_H

#include "run/session.h"

/* Empties the outcome's report into its output. */
void read_points_take(struct outcome *outcome);

#endif
