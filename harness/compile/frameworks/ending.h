/* The ways in which a test ends, whatever its framework. */
#ifndef COMPILE_FRAMEWORKS_ENDING_H
#define COMPILE_FRAMEWORKS_ENDING_H

void cgrade_test_reset(void);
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
