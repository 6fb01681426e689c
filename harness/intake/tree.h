/* Makes nodes of what is on disk, and opens them. No link is followed below a root. */
#ifndef INTAKE_TREE_H
#define INTAKE_TREE_H

#include "intake/node.h"

/* The node for a path that the user gave. It may be a link to a folder or an archive, but a link
 * to a source is not followed: a shell pattern can pick up one that a student made. */
int tree_root(const struct tree *tree, const char *path, struct node *root, struct error *err);

/* Gives a folder or an archive its children, without those that are ignored, or else a `problem`.
 * Does nothing if it is open. It fails only when the grader does. */
int tree_open(struct tree *tree, struct node *node, struct allowance *allowance, struct error *err);

/* True for the folder that is to be left out. */
bool tree_skips(const struct tree *tree, const struct node *node);

/* True for a file that is text and seems to define main(). */
bool tree_is_program(const struct tree *tree, const struct node *node);

#endif
