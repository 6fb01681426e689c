/* Running cases through one program, one at a time, within limits.
 *
 * The process starts when it is first needed, and again whenever a case has ended it. A session
 * belongs to the thread that opened it. */
#ifndef RUN_SESSION_H
#define RUN_SESSION_H

#include "model/blocked_calls.h"
#include "model/case.h"
#include "run/launch.h"

enum case_end {
    END_NOT_RUN,
    END_EXITED,
    END_BLOCKED, /* by a call that we refuse, which leaves no fault to look for */
    END_CRASHED,
    END_CPU_LIMIT,
    END_WALL_LIMIT,
    END_OUTPUT_LIMIT,
    END_MEMORY_LIMIT,
};
enum { CASE_END_COUNT = END_MEMORY_LIMIT + 1 };

struct time_limits {
    unsigned cpu_ms, wall_ms;
};

/* What a run was refused. `{0}` is nothing. */
struct refusal {
    enum refusal_weight weight;
    enum blocked_call call; /* unless it was a block */
    uint64_t block_size;
    uint64_t callers[MOST_CALLERS];
};

/* A block that an ordinary machine would have given, so that only our limit made it NULL. */
static inline bool refusal_is_of_likely_block(const struct refusal *refusal)
{
    return refusal->weight == REFUSED_BLOCK && refusal->block_size < INT32_MAX;
}

/* Start with `{0}`. It can be used again for the next case. */
struct outcome {
    enum case_end end;
    int signal_number; /* that it crashed with */
    unsigned cpu_us;
    bool filled_stack; /* in a fork: it crashed holding as much memory as its whole stack */
    bool may_leak;     /* a suspicion, from a batch under Valgrind */
    struct refusal refusal;
    struct output output; /* with no files in a batch, and no prompts under a memory tool */
    struct buf report;    /* what the memory tool wrote during the case */
};

struct session;

/* A fork for each case, where that is safe and `isolate` is off. */
struct launch_spec plain_launch(const struct program *program, bool isolate);
struct time_limits full_limits(const struct program *program);

struct session *session_open(const struct launch_spec *spec, struct error *err);
/* Starts the process ahead of the first case. Not for RUN_FRESH. */
int session_warm_up(struct session *session, struct error *err);
/* A case that something outside kills is run again; if that goes on, it is a failure of ours. */
int session_run(struct session *session, const struct input *input, struct time_limits limits,
                struct outcome *outcome, struct error *err);
/* For a program that holds several edits (source/edits/switchboard.h): which one the next cases
 * run. */
void session_choose_edit(struct session *session, int edit);
/* Whether, in the next cases, a call of REFUSED_EFFECT says that it succeeded. */
void session_feign_success(struct session *session, bool feigns);
/* For a caller about to start a thread, which would inherit its one CPU (shared_cpu.h). */
void session_unpin(struct session *session);
/* NULL is fine. */
void session_close(struct session *session);

/* One case, in a session of its own. */
int session_run_once(const struct launch_spec *spec, const struct input *input,
                     struct time_limits limits, struct outcome *outcome, struct error *err);

void outcome_release(struct outcome *outcome);

#endif
