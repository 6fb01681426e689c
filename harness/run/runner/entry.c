/* The start of a case. The harness moves the program's constructors and destructors to sections of
 * ours (compile/link.c), so that a batch can run them again for each case. */
#include <stdlib.h>

#include "model/check_protocol.h"
#include "run/runner/runner.h"

typedef void constructor(int argc, char **argv, char **environment);
typedef void destructor(void);

extern constructor *__start_cgrade_init[] __attribute__((weak));
extern constructor *__stop_cgrade_init[] __attribute__((weak));
extern destructor *__start_cgrade_fini[] __attribute__((weak));
extern destructor *__stop_cgrade_fini[] __attribute__((weak));
/* Only in a program with Check tests. */
int cgrade_check_main(int argc, char **argv, char **environment) __attribute__((weak));

static void run_destructors(void)
{
    for (size_t i = (size_t)(__stop_cgrade_fini - __start_cgrade_fini); i > 0; i--)
        __start_cgrade_fini[i - 1]();
}

int cgrade_enter(int argc, char **argv, char **environment)
{
    if (__start_cgrade_fini)
        atexit(run_destructors);
    for (size_t i = 0; i < (size_t)(__stop_cgrade_init - __start_cgrade_init); i++)
        __start_cgrade_init[i](argc, argv, environment);
    if (cgrade_check_main && argc > 1 && __builtin_strcmp(argv[1], CHECK_OPTION) == 0)
        return cgrade_check_main(argc, argv, environment);
    /* Not a tail call: Valgrind would take what this frame held for the values of main's locals. */
    volatile int status = __real_main(argc, argv, environment);
    return status;
}
