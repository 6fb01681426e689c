/* How long a search may go on. It never decides a mark. */
#ifndef DIAGNOSE_BUDGET_H
#define DIAGNOSE_BUDGET_H

#include <stdbool.h>

struct budget {
    double real_end, cpu_end;
};

/* It is spent once so many seconds have passed, and this process and its children have had as much
 * CPU time: a busy machine is slower to give up, and finds no less. */
struct budget budget_of(unsigned seconds);
bool budget_is_spent(struct budget budget);

#endif
