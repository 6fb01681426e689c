#ifndef TESTS_SUPPORT_PARSERS_H
#define TESTS_SUPPORT_PARSERS_H

#include "base/buf.h"

/* Gives the rest of `data` to the parser that its first letter names, and aborts if a promise
 * that holds for any input is broken. */
void parsers_feed(struct bytes data);

#endif
