/* The compiler's flags: ours, and how the instructor's join them. */
#ifndef COMPILE_FLAGS_H
#define COMPILE_FLAGS_H

#include "compile/program.h"

/* A kind of C. Students' own compilers differ in their default, so a file is tried as each in turn,
 * unless the assignment's flags set a standard. */
struct dialect {
    const char *flags; /* words */
    bool is_c23;
    bool is_strict; /* the headers declare only ISO C's names, leaving `index` and `y1` free */
};
enum { DIALECT_COUNT = 4 };
extern const struct dialect dialects[DIALECT_COUNT];

bool flags_set_standard(const struct strlist *instructors);
/* Unless they ask for errors, what older compilers let pass still passes. */
bool flags_excuse_errors(const struct strlist *instructors);

/* What to give any compiler, after a dialect's flags and before the instructor's, so that it takes
 * a program as the grader does. A compiler may refuse any of `if_accepted`. */
void flags_portable(const struct strlist *instructors, struct strlist *always,
                    struct strlist *if_accepted);

/* To `-include` before a file that has a `main` and #includes a student's, who may have one too. */
extern const char set_main_aside_header[];

struct compilation {
    enum program_kind kind;
    const struct dialect *dialect;
    bool quiet;              /* no warnings, and so no -Werror */
    bool keeps_optimisation; /* the instructor's -O holds even where it can hide a fault */
};

/* Each adds the compiler and its flags. The instructor's come last, and must follow the objects. */
void flags_to_compile(const struct build *build, struct compilation how, struct strlist *argv);
void flags_to_link(const struct program *program, struct strlist *argv);
void flags_of_instructor(const struct build *build, bool quiet, struct strlist *argv);

/* Whether the instructor's flags turn the optimiser on. */
bool flags_optimise(const struct strlist *flags);

#endif
