/* A program's functions and lines, from its DWARF. A student shapes these bytes too. */
#ifndef RUN_DEBUG_INFO_H
#define RUN_DEBUG_INFO_H

#include <elfutils/libdw.h>

#include "compile/build.h"
#include "model/place.h"
#include "source/c_tree.h"

struct function {
    const char *name;
    uint64_t start, end;
    Dwarf_Die die, unit;
};

/* One thread at a time may use it. */
struct debug_info {
    const struct files *files; /* the student's */
    struct c_tree *trees;      /* one for each of those, parsed when it is first needed */
    struct buf image;
    Elf *elf;
    Dwarf *dwarf;
    struct function *functions; /* in order of address */
    size_t function_count;
    uint64_t *block_starts; /* in a traced program; in order */
    size_t block_count;
};

/* What cannot be read has no functions, which is no failure: it only leaves less to tell. */
void debug_info_open(const struct program *program, struct debug_info *info);
void debug_info_close(struct debug_info *info);

/* NULL if there is none. */
const struct function *debug_function_at(const struct debug_info *info, uint64_t pc);
/* These are `{0}` outside the student's files. */
struct place debug_place_at(const struct debug_info *info, uint64_t pc);
struct place debug_declared_at(const struct debug_info *info, Dwarf_Die *die);
/* Of the file at `place`; empty if that is not the student's. */
const struct c_tree *debug_tree(const struct debug_info *info, const struct place *place);
/* The last of a line's addresses in a function, or 0. */
uint64_t debug_address_of(const struct debug_info *info, const struct function *function,
                          const struct place *place);

/* The places whose code begins in the basic block of a traced program that holds `pc`, in order and
 * with their columns. The caller frees them. */
struct place *debug_block_places(const struct debug_info *info, uint64_t pc, size_t *count);

/* The student's file that a tool means by `path`, whatever folder it puts in front; or NULL. */
const struct file *source_named(const struct files *files, const char *path);

#endif
