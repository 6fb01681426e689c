/* Units become objects. */
#ifndef COMPILE_OBJECTS_H
#define COMPILE_OBJECTS_H

#include "compile/builder.h"

/* Does nothing the second time. */
int unit_compile(struct builder *builder, size_t index, bool quiet);
/* For the plain program, the student's files come first, with their warnings, and fill its `own_`
 * lists. */
int part_compile(struct builder *builder, const struct unit *entry);

#endif
