/* Units become objects. */
#ifndef COMPILE_OBJECTS_H
#define COMPILE_OBJECTS_H

#include "compile/builder.h"

/* Does nothing the second time. */
int unit_compile(struct builder *builder, size_t index, bool quiet);
/* For the plain program, the student's files come first, with their warnings, and fill its `own_`
 * lists. */
int part_compile(struct builder *builder, const struct unit *entry);

/* 1 if the student's files compile under the assignment's flags, and 0 if not. It links nothing. */
int build_accepts(const struct build *build, struct buf *messages, struct error *err);

#endif
