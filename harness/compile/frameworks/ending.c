#include "compile/frameworks/ending.h"

#include <stdio.h>
#include <stdlib.h>

#include "compile/frameworks/check.h"

enum { LONGEST_MESSAGE = 100 };

static enum { IDLE, TESTING, FAILED } stage;

void cgrade_test_reset(void)
{
    stage = IDLE;
}

void cgrade_test_begin(void)
{
    stage = TESTING;
    on_exit(cgrade_unit_exiting, NULL);
}

void cgrade_test_pass(void)
{
    stage = IDLE;
    cgrade_answer_verdict(NULL);
}

_Noreturn void cgrade_test_fail(const char *why)
{
    /* An ordinary case has reached a function that only stands in for the student's. */
    if (!cgrade_wanted_test)
        cgrade_answer_refuse("%s\n", why);
    cgrade_leave_rehearsal();
    stage = FAILED;
    cgrade_answer_verdict(why);
    cgrade_abandon_test();
}

static _Noreturn void fail_with_status(const char *before, int status, const char *after)
{
    char message[LONGEST_MESSAGE];

    snprintf(message, sizeof message, "%s%d%s", before, status, after);
    cgrade_test_fail(message);
}

void cgrade_unit_exiting(int status, void *unused)
{
    (void)unused;
    cgrade_leave_rehearsal();
    if (stage == TESTING)
        fail_with_status("the program called exit(", status, ") before the test was over");
    if (stage == IDLE)
        cgrade_check_exiting(status, NULL);
}

_Noreturn void cgrade_test_exit(int status)
{
    if (status != 0)
        fail_with_status("it ended with status ", status, ", which means that a check failed");
    cgrade_test_pass();
    exit(0);
}
