/* Where the runner starts a case that asks for a unit test. */
#include "compile/frameworks/check.h"

/* The `main` of the tests, unless they had to be left out. */
int cgrade_tests_main(int argc, char **argv, char **environment) __attribute__((weak));
int cgrade_unit_main(int argc, char **argv, char **environment);

int cgrade_unit_main(int argc, char **argv, char **environment)
{
    char *arguments[] = {argv[0], NULL};

    cgrade_answer_begin(argc, argv);
    if (!cgrade_tests_main) {
        cgrade_answer_verdict("the tests could not be built with your code");
        return 0;
    }
    /* A batch puts back only the program's own variables. */
    cgrade_check_reset();
    return cgrade_tests_main(1, arguments, environment);
}
