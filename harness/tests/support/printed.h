/* Outputs for tests, with the program's reads written into them. */
#ifndef TESTS_SUPPORT_PRINTED_H
#define TESTS_SUPPORT_PRINTED_H

#include "model/case.h"

/* The first '^' is a read at one site, the second at another, and so on. Every '@' is a read at
 * the same site, as in a loop, and so is every '~'. */
struct output printed(const char *text);

#endif
