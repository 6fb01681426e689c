#include "compile/frameworks/entry.h"

#include <stdio.h>
#include <stdlib.h>

#include "compile/frameworks/check.h"
#include "compile/frameworks/unity.h"

/* The `main` of the tests, unless they had to be left out. */
int cgrade_tests_main(int argc, char **argv, char **environment) __attribute__((weak));

enum { LONGEST_MESSAGE = 100 };

static enum { IDLE, TESTING, FAILED } stage;

int cgrade_wants_file(const char *file)
{
    size_t len = strlen(file);

    if (strncmp(cgrade_wanted_test, file, len) != 0)
        return false;
    if (cgrade_wanted_test[len] != '/')
        return !cgrade_wanted_test[len];
    cgrade_wanted_test += len + 1;
    return true;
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
        cgrade_check_exiting(status);
}

_Noreturn void cgrade_test_exit(int status)
{
    if (status != 0)
        fail_with_status("it ended with status ", status, ", which means that a check failed");
    cgrade_test_pass();
    exit(0);
}

/* A plain program is one test, which has the name of its file. */
static bool wants_plain_program(void)
{
    const char *dot = cgrade_wanted_test ? strrchr(cgrade_wanted_test, '.') : NULL;

    return dot && strcmp(dot, ".c") == 0;
}

int cgrade_unit_main(int argc, char **argv, char **environment)
{
    char *arguments[] = {argv[0], NULL};

    cgrade_answer_begin(argc, argv);
    if (!cgrade_tests_main) {
        cgrade_answer_verdict("the tests could not be built with your code");
        return 0;
    }
    /* A batch puts back only the program's own variables. */
    stage = IDLE;
    cgrade_check_reset();
    cgrade_unity_reset();
    if (!wants_plain_program())
        return cgrade_tests_main(1, arguments, environment);
    cgrade_test_begin();
    cgrade_test_exit(cgrade_tests_main(1, arguments, environment));
}
