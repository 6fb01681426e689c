/* Temporary folders and process groups that do not outlive the command, however it ends.
 *
 * The first call starts a janitor process. When the command exits, is interrupted or is killed,
 * the janitor kills the adopted process groups and removes the folders. Make that first call
 * before starting threads. */
#ifndef BASE_PROCESSES_SCRATCH_H
#define BASE_PROCESSES_SCRATCH_H

#include <sys/types.h>

#include "base/error.h"

int scratch_start(struct error *err);

/* A new, empty folder that only we can enter. The caller frees the path. NULL on failure. */
char *scratch_create(struct error *err);
/* Removes the folder now and frees the path. NULL is fine. */
void scratch_remove(char *path);

/* For a process that has just made itself a group leader. It is safe between fork and exec, and
 * fails when the command is already ending. */
int scratch_adopt_group(pid_t group);
/* Call it before reaping the leader, after which its id could be reused. */
void scratch_forget_group(pid_t group);

/* Never returns once the command is being interrupted. Call it when a process has ended, so that
 * the janitor's kill is not taken for that process's own doing. */
void scratch_halt_if_interrupted(void);

#endif
