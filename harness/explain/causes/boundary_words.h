/* A program that a trial run showed to be off by one. */
#ifndef EXPLAIN_CAUSES_BOUNDARY_WORDS_H
#define EXPLAIN_CAUSES_BOUNDARY_WORDS_H

#include "explain/causes/cause.h"

/* The cause keeps its symptom, and gets the boundary's place, sentence and next step. */
void cause_add_boundary(const struct boundary *boundary, struct cause *cause);

#endif
