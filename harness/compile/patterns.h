/* Lists of shell patterns, kept as one string with spaces between them. */
#ifndef COMPILE_PATTERNS_H
#define COMPILE_PATTERNS_H

#include <stdbool.h>

bool patterns_match(const char *patterns, const char *name);

#endif
