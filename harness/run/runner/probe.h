/* The program's side of probe_protocol.h. */
#ifndef RUN_RUNNER_PROBE_H
#define RUN_RUNNER_PROBE_H

#include <stdbool.h>

#include "run/runner/probe_protocol.h"

/* Takes over `fd`. Without this call, the others do nothing. */
void cgrade_probe_start(int fd);
bool cgrade_probe_receive_plan(struct probe_plan *plan);
/* Returns when the harness has seen enough, unless it ends the program. */
void cgrade_probe_pause(const struct probe_details *details);

/* Each pause carries these. */
extern struct probe_recorded cgrade_recorded;
extern uint64_t cgrade_progress;

/* While this is set, the sanitizers' reports are dropped, and nothing pauses. */
extern bool cgrade_is_muted;

#endif
