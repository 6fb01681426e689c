/* The C that we write to join an instructor's tests to compile/frameworks/. Each function appends
 * its text to `out`, and none moves a line of theirs. */
#ifndef COMPILE_TEST_GLUE_H
#define COMPILE_TEST_GLUE_H

#include "compile/builder.h"

/* The file, with each function that the compiler's `errors` point at made to fail its test. False
 * if there is none. */
bool glue_fail_broken_functions(const struct file *file, struct bytes errors, struct buf *out);
/* A program that fails every test, in place of one that had those errors. */
void glue_fail_all(struct bytes errors, struct buf *out);

/* The `main` of the tests, which calls that of the wanted program; nothing if there is only one. */
void glue_choose_program(const struct build *build, struct buf *out);
/* The name that a program's `main` is given. The caller frees it. */
char *glue_main_of(const struct build *build, const struct unit *entry);
/* For each function that the linker missed and that the tests call, one that fails the test. */
void glue_stand_in(const struct program *program, struct bytes errors, struct buf *out);

#endif
