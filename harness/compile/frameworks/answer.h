/* All that a test framework's adapter needs of the harness (model/unit_protocol.h).
 *
 * This folder is linked into a program of unit tests, in place of the framework's library. An
 * adapter defines the framework's calls. As the tests' `main` makes them, it lists each test, or
 * runs just the wanted one and says how that went. entry.c resets every adapter for each case.
 * Nothing here calls malloc for itself, so every block that a memory tool sees is the program's. */
#ifndef COMPILE_FRAMEWORKS_ANSWER_H
#define COMPILE_FRAMEWORKS_ANSWER_H

/* The name of the test to run, or NULL to list them all. */
extern const char *cgrade_wanted_test;

void cgrade_answer_begin(int argc, char **argv);
void cgrade_answer_list(const char *group, const char *name);
void cgrade_answer_timeout(double seconds);
/* `failure` is a sentence for the student, or NULL if the test passed. */
void cgrade_answer_verdict(const char *failure);
/* Says on stderr why the tests cannot be used. */
_Noreturn __attribute__((format(printf, 1, 2))) void cgrade_answer_refuse(const char *format, ...);

/* For the rest of the case. */
void cgrade_excuse_leaks(void);
void cgrade_excuse_held_blocks(void);
/* Ends the case at once. A test that is cut short has had no chance to free its blocks. */
_Noreturn void cgrade_abandon_test(void);

#endif
