/* Cutting a Check program down to the code that names its tests. What is cut becomes spaces, so
 * every line keeps its number. */
#ifndef SOURCE_CHECK_OUTLINE_H
#define SOURCE_CHECK_OUTLINE_H

#include "base/buf.h"

/* Empties the body of each START_TEST. */
void check_outline_empty_tests(struct buf *source);
/* Cuts each declaration that holds one of `lines`; of a function, the body if it still has one, and
 * else the rest. Code that adds or runs tests stays. False if nothing was cut. */
bool check_outline_cut(struct buf *source, const size_t *lines, size_t count);

#endif
