/* The start of a case. The harness moves the program's constructors and destructors to sections of
 * ours (compile/link.c), so that a batch can run them again for each case. */
#include <stdlib.h>
#include <valgrind/valgrind.h>

#include "model/unit_protocol.h"
#include "run/runner/probe.h"
#include "run/runner/runner.h"

typedef void constructor(int argc, char **argv, char **environment);
typedef void destructor(void);

extern constructor *__start_cgrade_init[] __attribute__((weak));
extern constructor *__stop_cgrade_init[] __attribute__((weak));
extern destructor *__start_cgrade_fini[] __attribute__((weak));
extern destructor *__stop_cgrade_fini[] __attribute__((weak));
/* Only in a program with unit tests. */
int cgrade_unit_main(int argc, char **argv, char **environment) __attribute__((weak));

static void run_destructors(void)
{
    for (size_t i = (size_t)(__stop_cgrade_fini - __start_cgrade_fini); i > 0; i--)
        __start_cgrade_fini[i - 1]();
}

int cgrade_enter(int argc, char **argv, char **environment)
{
    static char password[UNIT_PASSWORD_SIZE];
    bool is_test = argc > 1 && __builtin_strcmp(argv[1], UNIT_OPTION) == 0;
    bool has_password = is_test && argc == 4;

    /* A constructor gets the arguments too. */
    for (size_t i = 0; has_password && i < sizeof password - 1 && argv[3][i]; i++) {
        password[i] = argv[3][i];
        argv[3][i] = '\0';
    }
    if (__start_cgrade_fini)
        atexit(run_destructors);
    for (size_t i = 0; i < (size_t)(__stop_cgrade_init - __start_cgrade_init); i++)
        __start_cgrade_init[i](argc, argv, environment);
    if (has_password) {
        static char *own[5];

        __builtin_memcpy(own, argv, sizeof own);
        own[3] = password;
        argv = own;
    }
    if (cgrade_unit_main && is_test)
        return cgrade_unit_main(argc, argv, environment);
    /* Not a tail call: Valgrind would take what this frame held for the values of main's locals. */
    volatile int status = __real_main(argc, argv, environment);
    return status;
}

bool cgrade_wants_earlier_files(void)
{
    return cgrade_notes->wants_earlier_files;
}

bool cgrade_begin_rehearsal(uintptr_t test)
{
    for (size_t i = 0; test && i < MOST_STUCK_TESTS; i++)
        if (cgrade_notes->stuck_tests[i] == test)
            return false;
    cgrade_notes->rehearsed = test;
    VALGRIND_DISABLE_ERROR_REPORTING;
    cgrade_is_muted = true;
    return true;
}

void cgrade_end_rehearsal(void)
{
    VALGRIND_ENABLE_ERROR_REPORTING;
    cgrade_is_muted = false;
    cgrade_notes->rehearsals++;
    cgrade_notes->rehearsed = 0;
    cgrade_notes->weight = REFUSED_NOTHING;
    cgrade_notes->call = CALL_NONE;
}
