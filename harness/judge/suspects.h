/* What a memory pass sees while cases share a process is only suspected. It becomes one of the
 * pass's faults when the case shows it again in a fresh process. */
#ifndef JUDGE_SUSPECTS_H
#define JUDGE_SUSPECTS_H

#include "judge/memory_run.h"

void suspects_add(struct memory_pass *pass, const struct fault *fault);
/* Starts to confirm the first suspect while the pass goes on. `session` is the pass's own. */
void suspects_start_early(struct memory_pass *pass, struct session *session);
/* It must follow every sweep, even one that failed, as `result_so_far` says. */
int suspects_confirm(struct memory_pass *pass, int result_so_far, struct error *err);
/* Takes back those that the pass found in one case, and confirms any on another line in their
 * place. */
int suspects_drop_unset_values(struct memory_pass *pass, size_t index, struct error *err);

#endif
