/* Where in its output a program read its input, as runner/reads.c reports it. */
#ifndef RUN_READ_POINTS_H
#define RUN_READ_POINTS_H

#include "model/case.h"

/* Empties `report` into the output. */
void read_points_take(struct buf *report, struct output *output);

#endif
