/* Where the runner starts a case that asks for a unit test. */
#include "compile/frameworks/check.h"
#include "compile/frameworks/ending.h"
#include "compile/frameworks/unity.h"

/* The `main` of the tests, unless they had to be left out. */
int cgrade_tests_main(int argc, char **argv, char **environment) __attribute__((weak));
int cgrade_unit_main(int argc, char **argv, char **environment);
int cgrade_wants_file(const char *file);

/* Set by a `void main` (compile/test_text.c), whose status is junk. */
int cgrade_main_is_void;

/* For compile/test_glue.c. If the wanted test is in this program, its name loses the file's. */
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
    cgrade_test_reset();
    cgrade_check_reset();
    cgrade_unity_reset();
    if (!wants_plain_program())
        return cgrade_tests_main(1, arguments, environment);
    cgrade_test_begin();
    cgrade_main_is_void = 0;

    int status = cgrade_tests_main(1, arguments, environment);
    cgrade_test_exit(cgrade_main_is_void ? 0 : status);
}
