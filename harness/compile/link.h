/* Objects become parts, and parts become a program. */
#ifndef COMPILE_LINK_H
#define COMPILE_LINK_H

#include "compile/builder.h"

/* Makes one object of a compiled part, and adds its traits to `traits`. */
int part_join(struct builder *builder, const struct unit *entry, struct traits *traits);
int parts_link(struct builder *builder, bool with_main, bool with_tests);

#endif
