/* The two functions that the statement asks for, and the calls that test them. */
#ifndef REFERENCE_SUITE_FUNCTIONS_H
#define REFERENCE_SUITE_FUNCTIONS_H

#include "assignment/exercise.h"

extern const struct function_tests student_functions;

#endif
