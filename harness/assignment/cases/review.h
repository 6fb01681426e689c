/* Looking over a suite for what would surprise its instructor. */
#ifndef ASSIGNMENT_CASES_REVIEW_H
#define ASSIGNMENT_CASES_REVIEW_H

#include "assignment/assignment.h"

/* Adds the warnings that only a complete suite can give. */
void review_complete_suite(struct assignment *assignment);

#endif
