#include "diagnose/budget.h"

#include <sys/resource.h>
#include <time.h>

static double real_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double cpu_seconds(int whose)
{
    struct rusage usage;

    getrusage(whose, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

struct budget budget_of(unsigned seconds)
{
    return (struct budget){real_seconds() + seconds,
                           cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN) + seconds};
}

bool budget_is_spent(struct budget budget)
{
    return real_seconds() > budget.real_end &&
           cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN) > budget.cpu_end;
}
