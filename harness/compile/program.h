/* A submission in its workspace, and the programs that are built from it. */
#ifndef COMPILE_PROGRAM_H
#define COMPILE_PROGRAM_H

#include "assignment/assignment.h"
#include "compile/toolchain.h"
#include "compile/traits.h"
#include "model/files.h"
#include "model/limits.h"
#include "sandbox/workspace.h"

/* Different kinds may be built from different threads. */
struct build {
    const struct toolchain *toolchain;
    const struct files *files;   /* the student's */
    const struct strlist *flags; /* the assignment's own */
    struct limits limits;
    struct workspace workspace;
    /* For its `provided`, `driver` and `tests`, the instructor's code. NULL stands for none. */
    const struct assignment *assignment;
    bool only_lists_tests; /* so a name that nothing defines is no error */

    struct unit *units; /* see units.h */
    size_t unit_count;
    bool watches_results;
    bool has_several_tests; /* programs of tests, each with its own `main` */
};

/* The instructor's file of that name, or NULL. */
const struct file *build_instructor_file(const struct build *build, const char *name);
bool build_has_tests(const struct build *build);

enum program_kind {
    PROGRAM_PLAIN,
    PROGRAM_ZEROED,    /* variables and new blocks start as 0, so the output cannot vary */
    PROGRAM_PATTERNED, /* variables start with a byte that is not 0: 0xFE in gcc, 0xAA in clang */
    PROGRAM_SANITIZED,
    PROGRAM_SANITIZED_PATTERNED,
    PROGRAM_OPTIMISED, /* only compiled, for its code hash */
    PROGRAM_TRACED,    /* with run/tracer/ */
};

enum build_end {
    BUILD_DONE,
    BUILD_REJECTED,
    BUILD_UNLINKED,
    BUILD_TOO_SLOW,
    BUILD_TOO_LARGE,    /* past the compiler's memory or file limit */
    BUILD_STATIC_LIMIT, /* its variables alone are past the memory limit, so it was not linked */
};

struct program {
    const struct build *build;
    enum program_kind kind;
    enum build_end end;
    struct buf messages;  /* the compiler's and the linker's */
    struct traits traits; /* of the student's code and the instructor's together */
    /* Of the student's files alone, in the plain program: the functions that they define, static or
     * not, and the names that they take from elsewhere, as the object has them (`puts`, perhaps,
     * for a `printf`; `__isoc99_scanf`). */
    struct strlist own_functions, own_imports;
    struct strlist own_variables; /* see `traits.variables` */

    /* A file that is not GNU C17 was accepted: it uses C23, or a name that GNU's library takes. */
    bool uses_c23, reuses_library_name;
    struct buf c17_messages; /* what the compiler had against it */
    /* Not empty if the unit tests could not be built with these files, and the rest could. */
    struct buf tests_messages;
    char *path;

    /* Set on a copy of a sanitized program whose output is to be judged: it reports no fault, its
     * blocks have room to spare, and each int beside its local arrays is `beside_arrays`. */
    bool is_roomy;
    int beside_arrays;
};

void program_release(struct program *program);
bool program_is_sanitized(const struct program *program);
/* The byte that new blocks are to be filled with, or -1 to leave them as they come. */
int program_heap_filling(const struct program *program);

#endif
