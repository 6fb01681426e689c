/* Says what is wrong with a program, from what it did on each case. */
#ifndef REFERENCE_DIAGNOSE_DIAGNOSE_H
#define REFERENCE_DIAGNOSE_DIAGNOSE_H

#include "assignment/exercise.h"

/* The `diagnose` hook. */
void diagnose(const struct diagnose_request *request, struct diagnosis *diagnosis);

#endif
