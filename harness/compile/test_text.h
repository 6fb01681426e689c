/* The files of an instructor's tests, as they are compiled. No line is moved. */
#ifndef COMPILE_TEST_TEXT_H
#define COMPILE_TEST_TEXT_H

#include "model/files.h"
#include "source/c_tokens.h"

/* Of compile/frameworks/ending.h. All that we write is C90, since the flags may ask for that. */
#define ENDING_DECLARATIONS                                                                        \
    "void cgrade_test_fail(const char *) __attribute__((noreturn));\n"                             \
    "void cgrade_test_exit(int) __attribute__((noreturn));\n"

/* Blanks its TEST_IGNORE() lines, which only let students start small. */
void test_text_drop_ignores(const struct c_tokens *tokens, struct c_margin *margins);
/* Appends it with a call of ours where it would run a Unity test, assert or exit. A `void main`
 * sets `cgrade_main_is_void`. */
void test_text_adapt(const struct files *tests, const struct file *file, struct buf *out);

#endif
