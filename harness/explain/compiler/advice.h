/* What the compiler and the linker said, in a beginner's words. */
#ifndef EXPLAIN_COMPILER_ADVICE_H
#define EXPLAIN_COMPILER_ADVICE_H

#include "explain/compiler/messages.h"
#include "model/finding.h"

/* Adds a few `compile-error` findings (at least one) if the build failed, and a few notes for
 * warnings and for habits that will not work here. The caller fills each `source_line`.
 * Returns true if the source was written for another compiler or system. */
bool compiler_advise(const struct compiler_output *output, struct findings *findings);

#endif
