/* The instructor's own command that makes random inputs. It is trusted, so it is not confined. */
#ifndef ASSIGNMENT_CASES_GENERATOR_H
#define ASSIGNMENT_CASES_GENERATOR_H

#include "assignment/assignment.h"

/* Runs the assignment's `generator` once for each case that awaits its input, from the assignment's
 * folder. Each case has its own seed, from 0 to 2^31 - 1, which is the command's last argument and
 * CGRADE_SEED; CGRADE_CASE is the case's number, from 1. A command that fails, runs too long,
 * prints too much or does not repeat itself for one seed is an error. Call it with no threads. */
int generator_make_inputs(struct assignment *assignment, struct error *err);
/* For a complete suite: warns if the generator made no use of its seed. */
void generator_review(struct assignment *assignment);

#endif
