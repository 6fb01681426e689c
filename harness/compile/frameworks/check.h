/* The adapter for Check.
 *
 * Check's own runner forks for each test and reports on all of them at once. Here one test runs in
 * the case's own process. Whatever Check would have run earlier in that process is rehearsed first.
 */
#ifndef COMPILE_FRAMEWORKS_CHECK_H
#define COMPILE_FRAMEWORKS_CHECK_H

#include <check.h>

#include "compile/frameworks/answer.h"
#include "compile/frameworks/rehearsal.h"

enum { LONGEST_NAME = 100, MOST_FIXTURES = 8 };

struct fixtures {
    SFun setups[MOST_FIXTURES], teardowns[MOST_FIXTURES];
    size_t count;
};

/* Each list here is in the order of adding, which is the order of running. */
struct test {
    const TCase *tcase;
    const TTest *code;
    int start, end;    /* of its loop */
    int signal_number; /* that it must raise, or 0 */
    bool must_exit;
    int status;
    struct test *next;
};

struct TCase {
    char name[LONGEST_NAME], tags[LONGEST_NAME];
    double timeout; /* in seconds; 0 for none */
    struct fixtures unchecked, checked;
    struct test *first, *last;
};

/* A TCase in a suite, or a suite in a runner. Either can be in several. */
struct member {
    void *item;
    struct member *next;
};

struct Suite {
    char name[LONGEST_NAME];
    struct member *tcases;
};

struct SRunner {
    struct member *suites;
    enum fork_status fork_status;
    int tests_run;
};

/* One run of a test. */
struct turn {
    const struct test *test;
    int iteration;
    bool shares_process; /* under CK_NOFORK */
    bool ends_tcase, ends_run;
};

/* check_registry.c */
void cgrade_check_forget_tests(void);
/* "TCASE/test", with ".2" if that has been added before. */
void cgrade_check_name_test(const struct test *test, char *name, size_t size);
void cgrade_check_set_up(const struct fixtures *fixtures);
void cgrade_check_tear_down(const struct fixtures *fixtures);
extern const char *cgrade_check_test_name; /* for tcase_name() */

/* check_walk.c */
void cgrade_check_reset(void);

/* check_test.c. `is_set_up` if its TCase's unchecked fixtures have been rehearsed. */
_Noreturn void cgrade_check_run(const struct turn *turn, bool is_set_up);
void cgrade_check_exiting(int status, void *unused);

/* check_rehearsal.c. The first is false if it failed. */
bool cgrade_check_rehearse_setup(const struct fixtures *fixtures);
void cgrade_check_rehearse_teardown(const struct fixtures *fixtures);
void cgrade_check_rehearse(const struct turn *turn);

#endif
