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

struct place constructs_find_keyword(const struct files *files, const char *keyword);
/* Any `[`, but for those of main's arguments. */
struct place constructs_find_array(const struct files *files);
/* A call by which one of `functions` can reach itself. */
struct place constructs_find_recursion(const struct files *files, const struct strlist *functions);
/* The declaration of one of `variables`, outside all functions. */
struct place constructs_find_global(const struct files *files, const struct strlist *variables);

/* Adds the names of the functions that are defined. */
void constructs_list_functions(const struct files *files, struct strlist *names);

#endif
