/* Where a program uses what an assignment can forbid. Each takes the files as the preprocessor left
 * them, so that a macro hides nothing and code under `#if 0` counts for nothing, and gives the
 * first such place, or one with no line. */
#ifndef SOURCE_CONSTRUCTS_H
#define SOURCE_CONSTRUCTS_H

#include "base/strlist.h"
#include "model/files.h"
#include "model/place.h"

/* Appends the part of a preprocessor's output that came from the file `path`, each line at its
 * own number. */
void constructs_own_text(struct bytes preprocessed, const char *path, struct buf *out);

struct place constructs_find_goto(const struct files *files);
/* Any `[`, but for those of main's arguments. */
struct place constructs_find_array(const struct files *files);
/* A call by which one of `functions` can reach itself. */
struct place constructs_find_recursion(const struct files *files, const struct strlist *functions);
/* The declaration of one of `variables`, outside all functions. */
struct place constructs_find_global(const struct files *files, const struct strlist *variables);
/* A call of `name`, or with `any_use` also its name alone. */
struct place constructs_find_call(const struct files *files, const char *name, bool any_use);

#endif
