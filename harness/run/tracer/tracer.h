/* The tracer is linked into the traced program only, which is built to explain a failure and never
 * to judge one. The compiler calls it at each function and each basic block. */
#ifndef RUN_TRACER_TRACER_H
#define RUN_TRACER_TRACER_H

#include <stddef.h>

#include "run/runner/probe.h"

#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)

enum { LARGEST_FILL = 64 << 10 };

extern struct probe_plan cgrade_plan;

/* tracer.c */
void cgrade_count_steps(uint64_t more);
/* With how much has been read and printed. */
void cgrade_pause_for(enum pause_reason reason);
/* Pauses if Valgrind has found its first error. `in_call`: the line under way has not moved on. */
void cgrade_ask_valgrind(bool in_call);
/* How often this has been called for that address of code, from 1; 0 once it has seen too many. */
unsigned cgrade_count_visit(uintptr_t pc, enum pause_reason reason);

/* loops.c: called at each block once the plan's steps are used up. */
void cgrade_find_loop(uintptr_t pc, uintptr_t frame, bool by_clock);

/* steps.c */
void cgrade_record(enum probe_event_kind kind);

/* tags.c */
void cgrade_mark_unset(void *start, size_t size, unsigned slot);

/* streams.c */
void cgrade_watch_output(void);

#endif
