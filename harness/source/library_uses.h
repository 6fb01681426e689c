/* Where a program uses a function of the library. It goes by the text, since the object shows calls
 * that nobody wrote, and lacks those that the compiler worked out. */
#ifndef SOURCE_LIBRARY_USES_H
#define SOURCE_LIBRARY_USES_H

#include "model/files.h"
#include "model/place.h"

/* The first place that calls `name` or takes its address, or one with no line. A variable,
 * parameter, member, type or label of that name is the program's own. `expanded` holds the
 * `written` files as the preprocessor left them (source/constructs.h). */
struct place library_find_use(const struct files *written, const struct files *expanded,
                              const char *name);

#endif
