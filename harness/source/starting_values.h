/* A compiler can start unset variables as 0 or as a negative pattern, but not as a large number. So
 * that is done in the text. */
#ifndef SOURCE_STARTING_VALUES_H
#define SOURCE_STARTING_VALUES_H

#include "model/files.h"

/* What the stack most often holds, where it does not hold 0: the upper half of an address. */
enum { LARGE_START = 32767 };

/* Adds a copy of every file to `started`, with each line keeping its number. There, each local
 * number with no starting value has LARGE_START, each `char` and `bool` 1, and each pointer NULL.
 * Arrays and structs get none. The text is not preprocessed, so a copy may fail to compile. */
void starting_values_add(const struct files *files, struct files *started);

#endif
