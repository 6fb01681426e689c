/* The start and the early ends of a test, whatever its framework. compile/test_glue.c writes the
 * calls of those that no adapter makes. */
#ifndef COMPILE_FRAMEWORKS_ENTRY_H
#define COMPILE_FRAMEWORKS_ENTRY_H

#include <stdbool.h>

/* Where the runner starts a case that asks for a unit test. */
int cgrade_unit_main(int argc, char **argv, char **environment);
/* Among several programs: is the wanted test in this one? If so, its name loses that of the file.
 */
int cgrade_wants_file(const char *file);

/* From the first until the second, the test fails if the program exits. */
void cgrade_test_begin(void);
void cgrade_test_pass(void);
/* Ends the test, or what is being rehearsed. */
_Noreturn void cgrade_test_fail(const char *why);
/* For an `exit` in a plain program's own file, which is as good as a return from its `main`. */
_Noreturn void cgrade_test_exit(int status);

/* The runner calls it for `_exit` and `quick_exit`, which run no handler of on_exit(). */
void cgrade_unit_exiting(int status, void *unused);

#endif
