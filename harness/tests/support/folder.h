/* A temporary working folder for tests of assignments. It goes when the test ends. */
#ifndef TESTS_SUPPORT_FOLDER_H
#define TESTS_SUPPORT_FOLDER_H

#include "assignment/assignment.h"

/* Makes the folder the current one. */
void folder_enter(void);
void folder_put(const char *path, const char *text);
/* NAME.in and NAME.out for each word of `names`, holding "input of NAME" and "output of NAME". */
void folder_put_cases(const char *names);

/* Both first write `settings` as ./assignment.ini. One must load, and the other must not. */
struct assignment folder_load(const char *settings);
void folder_expect_refusal(const char *settings, const char *part_of_message);

/* `wanted` is like "basic=40(a b) secret=40(!c)", with '!' for hidden. Releases the assignment. */
void expect_outline(struct assignment assignment, const char *wanted);

#endif
