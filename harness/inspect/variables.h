/* Which variables a program has, and where they lie. */
#ifndef INSPECT_VARIABLES_H
#define INSPECT_VARIABLES_H

#include "inspect/probe.h"

struct variables {
    Dwarf_Die *items; /* to free() */
    size_t count;
};

/* The parameters, or the other variables of all its blocks, in the order of the source. */
struct variables variables_of(const struct function *function, bool parameters);
/* Those of the blocks around the frame's line, or the global ones of its file. */
struct variables variables_around(const struct frame *frame, bool global);
/* The variable that `name` means at the frame's line: a local one, else a global one. */
bool variable_find(const struct debug_info *info, const struct frame *frame, struct bytes name,
                   Dwarf_Die *variable);
/* Never NULL. */
const char *variable_name(Dwarf_Die *variable);
bool variable_is_on_stack(Dwarf_Die *variable);
bool variable_has_fixed_size(Dwarf_Die *variable);
/* Without typedefs and qualifiers. Also for a member, a pointer or an array. False for void. */
bool type_of(Dwarf_Die *die, Dwarf_Die *type);

/* Works out a DWARF expression: a variable's address, or the bound of an array. */
bool frame_evaluate(const struct pause *pause, const struct frame *frame,
                    Dwarf_Attribute *expression, uint64_t *result);

/* Lists in the plan the student's local variables of fixed size, and those in `variables` too. */
void variables_plan(const struct debug_info *info, struct probe_plan *plan,
                    struct variables *variables);

#endif
