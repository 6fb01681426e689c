/* Reads zip, tar, 7-Zip and RAR archives into nodes. */
#ifndef INTAKE_UNPACK_H
#define INTAKE_UNPACK_H

#include "intake/node.h"

/* An archive that is damaged or goes past the allowance gets a `problem` and no children. */
int unpack_archive(struct tree *tree, struct node *node, struct allowance *allowance,
                   struct error *err);

#endif
