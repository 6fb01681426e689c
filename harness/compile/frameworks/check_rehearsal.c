/* Rehearsing Check's tests and fixtures. */
#include <stdio.h>
#include <sys/mman.h>

#include "compile/frameworks/check.h"

extern char __start_cgrade_data[] __attribute__((weak)), __stop_cgrade_data[] __attribute__((weak));
extern char __start_cgrade_bss[] __attribute__((weak)), __stop_cgrade_bss[] __attribute__((weak));

static void set_up(const void *fixtures)
{
    cgrade_check_set_up(fixtures);
}

static void tear_down(const void *fixtures)
{
    cgrade_check_tear_down(fixtures);
}

static void call_test(const void *turn)
{
    const struct turn *it = turn;

    it->test->code->fn(it->iteration);
}

bool cgrade_check_rehearse_setup(const struct fixtures *fixtures)
{
    return fixtures->count == 0 || cgrade_rehearse(set_up, fixtures, 0);
}

void cgrade_check_rehearse_teardown(const struct fixtures *fixtures)
{
    if (fixtures->count)
        cgrade_rehearse(tear_down, fixtures, 0);
}

static void rehearse_with_fixtures(const struct turn *turn)
{
    cgrade_check_test_name = turn->test->code->name;
    if (!cgrade_check_rehearse_setup(&turn->test->tcase->checked))
        return;
    /* A fork that fails ends there. */
    if (cgrade_rehearse(call_test, turn, (uintptr_t)turn->test->code->fn) || turn->shares_process)
        cgrade_check_rehearse_teardown(&turn->test->tcase->checked);
}

/* Not memcpy, which ASan would stop at the gaps between variables. */
static void copy_bytes(volatile char *to, const char *from, size_t size)
{
    for (size_t at = 0; at < size; at++)
        to[at] = from[at];
}

/* What a fork did to its variables would be gone. */
static void rehearse_as_fork(const struct turn *turn)
{
    size_t data_size = (size_t)(__stop_cgrade_data - __start_cgrade_data);
    size_t bss_size = (size_t)(__stop_cgrade_bss - __start_cgrade_bss);
    size_t size = data_size + bss_size + 1;
    char *saved = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (saved == MAP_FAILED)
        return;
    cgrade_excuse_leaks();
    copy_bytes(saved, __start_cgrade_data, data_size);
    copy_bytes(saved + data_size, __start_cgrade_bss, bss_size);
    rehearse_with_fixtures(turn);
    fflush(NULL);
    copy_bytes(__start_cgrade_data, saved, data_size);
    copy_bytes(__start_cgrade_bss, saved + data_size, bss_size);
    munmap(saved, size);
}

void cgrade_check_rehearse(const struct turn *turn)
{
    if (turn->shares_process)
        rehearse_with_fixtures(turn);
    else if (!turn->test->signal_number)
        rehearse_as_fork(turn);
}
