/* How the harness talks to the runner, which is linked into every student's program.
 *
 *   harness: setup          runner: READY
 *   harness: a request      runner: STARTED (when forking), then DONE      ... for each case
 *
 * The harness fills standard input before each case and reads standard output after it, so the
 * student's process holds one input at a time and never an expected output. */
#ifndef RUN_RUNNER_PROTOCOL_H
#define RUN_RUNNER_PROTOCOL_H

#include <signal.h>
#include <stdint.h>

enum { CONTROL_FD = 3, REPORT_FD, RUNNER_FD_COUNT, PROBE_FD = RUNNER_FD_COUNT };

enum run_mode {
    RUN_FRESH, /* one case, then the process ends; the runner says only READY */
    RUN_FORK,  /* a fork for each case */
    RUN_BATCH, /* `main` again for each case, in one process */
};

enum { NO_FILLING = -1 };

/* A request is an int, for `cgrade_edit` (source/switchboard.h), then the program's name and its
 * arguments, each with a NUL after it. Valgrind checks every byte that a read could fill, so the
 * runner expects a short request, and a packet of one byte warns it of a longer one. */
enum { LONGEST_REQUEST = 64 << 10, SHORT_REQUEST = 128, MOST_ARGUMENTS = 4096 };

struct runner_setup {
    int32_t mode;
    int32_t filter_forks;      /* each fork gets the filter of one_process.h */
    int32_t watch_leaks;       /* in a batch under Valgrind */
    int32_t count_held;        /* there, a block still held at exit may be a leak too */
    int32_t frees_held_blocks; /* there, and every block comes from a stand-in */
    int32_t heap_filling;      /* the byte that new blocks are filled with, or NO_FILLING */
    int32_t reports_prompts;
    int32_t probed; /* it has PROBE_FD */
    uint32_t sleep_limit_ms;
};

enum runner_event { RUNNER_READY = 1, RUNNER_STARTED, RUNNER_DONE, RUNNER_FAILED };
enum memory_tool { TOOL_NONE, TOOL_VALGRIND, TOOL_SANITIZERS };

struct runner_message {
    int32_t event;
    int32_t
        value; /* READY: the memory tool; STARTED: the pid; DONE: the wait status; FAILED: errno */
    int32_t may_leak;
    uint32_t cpu_us, resident_kb;
};

/* A search for leaks is slow, so a batch stops looking after this many. */
enum { MOST_LEAK_SUSPICIONS = 3 };

/* The runner ends a program with this when the memory limit refuses it a block. */
#define SIGNAL_MEMORY_LIMIT SIGPWR
/* And with this when its sleeps, which take no real time, add up to the wall limit. */
#define SIGNAL_WALL_LIMIT SIGSTKFLT

/* With no memory tool, the report is a uint64_t for the first read of stdin, and each that
 * follows new output: how much had been printed. */

/* Starts a line of the sanitizers' report: the check, file, line, column and message follow,
 * with a tab before each. */
#define UBSAN_REPORT_TAG "cgrade-ubsan"

#endif
