/* The one parser: a file's declarations, statements and expressions, as a tree. Macros are not
 * expanded, and any bytes will do. What it cannot read becomes one C_UNKNOWN node. */
#ifndef SOURCE_C_TREE_H
#define SOURCE_C_TREE_H

#include "source/c_nodes.h"

/* `source` must outlive the result. */
struct c_tree c_tree_of(struct bytes source);
void c_tree_release(struct c_tree *tree);

#endif
