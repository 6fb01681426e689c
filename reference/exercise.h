/* The 2048 exercise, as the harness sees it. */
#ifndef REFERENCE_EXERCISE_H
#define REFERENCE_EXERCISE_H

#include "assignment/exercise.h"

extern const struct exercise built_in_exercise;
extern const struct exercise_kit built_in_kit;

#endif
