/* A function that runs on a thread of its own, and whose failure is collected later. */
#ifndef BASE_PROCESSES_TASK_H
#define BASE_PROCESSES_TASK_H

#include <pthread.h>
#include <stdbool.h>

#include "base/error.h"

/* `{0}` is a task that was never started, and joining it succeeds. */
struct task {
    int (*run)(void *context, struct error *err);
    void *context;
    pthread_t thread;
    bool started;
    int result;
    struct error err;
};

/* If no thread can be had, the join says so. */
void task_start(struct task *task, int (*run)(void *context, struct error *err), void *context);
/* Waits for it. `result_so_far` is returned if it is a failure, whose `err` is then kept. */
int task_join(struct task *task, int result_so_far, struct error *err);

#endif
