/* Running the compiler or one of its helpers to the end, confined: it reads a student's text. */
#ifndef SANDBOX_TOOL_H
#define SANDBOX_TOOL_H

#include "sandbox/workspace.h"

enum { TOOL_MEMORY_MB = 256, TOOL_FILE_MB = 64, TOOL_MESSAGES_KB = 64 };

struct tool_result {
    bool succeeded;
    bool timed_out;
    struct buf messages; /* the start of stdout and stderr; for a silent failure, how it ended */
};

/* Runs `argv` in the workspace's build folder. `result` starts as `{0}` and may be used again;
 * the caller releases its `messages`. */
int tool_run(const struct workspace *workspace, const struct strlist *argv, unsigned cpu_seconds,
             struct tool_result *result, struct error *err);
/* The same with another limit than TOOL_MEMORY_MB. */
int tool_run_within(const struct workspace *workspace, const struct strlist *argv,
                    unsigned cpu_seconds, unsigned memory_mb, struct tool_result *result,
                    struct error *err);

/* Ends the grader's failure in `err` with the start of what a tool said, if anything. Yields -1. */
int fail_quoting_tool(struct bytes said, struct error *err);

#endif
