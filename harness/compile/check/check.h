/* Stands in for Check's library in a program of the instructor's tests.
 *
 * Check's own runner forks for each test and reports on all of them at once. Here the harness makes
 * each test a case, so this lists the tests or runs just one (model/check_protocol.h), in the
 * case's own process. It calls no malloc, so every block that a memory tool sees is the program's.
 */
#ifndef COMPILE_CHECK_CHECK_H
#define COMPILE_CHECK_CHECK_H

#include <check.h>
#include <stdbool.h>

enum { LONGEST_NAME = 100, MOST_FIXTURES = 8 };

struct fixtures {
    SFun setups[MOST_FIXTURES], teardowns[MOST_FIXTURES];
    size_t count;
};

struct TCase {
    char name[LONGEST_NAME];
    Suite *suite;
    struct fixtures unchecked, checked;
};

struct test {
    const TCase *tcase;
    const TTest *code;
    int start, end;    /* of its loop */
    int signal_number; /* that it must raise, or 0 */
    bool must_exit;
    int status;
};

/* one_test.c */
void cgrade_check_write(const char *text);
_Noreturn void cgrade_check_run(const struct test *test, int iteration, const char *word);
void cgrade_check_exiting(int status, void *unused);

#endif
