/* Runs many jobs, a few at a time, each in a process of its own. A job that dies takes no other
 * with it, and its memory goes back when it ends. */
#ifndef BASE_PROCESSES_WORKERS_H
#define BASE_PROCESSES_WORKERS_H

#include "base/buf.h"
#include "base/error.h"

struct workers {
    size_t job_count;
    size_t at_once; /* 0: one for each CPU */
    void *context;
    /* Runs in a forked copy of the caller, and appends what it has to report to `result`. */
    void (*work)(void *context, size_t job, struct buf *result);
    /* Runs in the caller as each job ends. `result` is NULL if the job's process died or could
     * not start, and `err` then says why. Returning -1, with `err` filled, stops the rest. */
    int (*finished)(void *context, size_t job, const struct buf *result, struct error *err);
};

int workers_run(const struct workers *workers, struct error *err);

/* How many CPUs this process may use. */
size_t cpu_count(void);

#endif
