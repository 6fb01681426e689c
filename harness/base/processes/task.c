#include "base/processes/task.h"

#include <errno.h>

static void *run_task(void *data)
{
    struct task *task = data;

    task->result = task->run(task->context, &task->err);
    return NULL;
}

void task_start(struct task *task, int (*run)(void *context, struct error *err), void *context)
{
    *task = (struct task){.run = run, .context = context};
    errno = pthread_create(&task->thread, NULL, run_task, task);
    task->started = errno == 0;
    if (!task->started)
        task->result = fail_grader_errno(&task->err, "cannot start a thread");
}

int task_join(struct task *task, int result_so_far, struct error *err)
{
    if (task->started)
        pthread_join(task->thread, NULL);
    task->started = false;
    if (result_so_far < 0)
        return result_so_far;
    if (task->result < 0)
        *err = task->err;
    return task->result;
}
