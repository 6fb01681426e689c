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

enum { CONTROL_FD = 3, REPORT_FD, NOTES_FD, RUNNER_FD_COUNT, PROBE_FD = RUNNER_FD_COUNT };

enum run_mode {
    RUN_FRESH, /* one case, then the process ends; the runner says only READY */
    RUN_FORK,  /* a fork for each case */
    RUN_BATCH, /* `main` again for each case, in one process */
};

enum { NO_FILLING = -1 };

/* A request is an int, for `cgrade_edit` (source/edits/switchboard.h), then the program's name and
 * its arguments, each with a NUL after it. Valgrind checks every byte that a read could fill, so
 * the runner expects a short request, and a packet of one byte warns it of a longer one. */
enum { LONGEST_REQUEST = 64 << 10, SHORT_REQUEST = 128, MOST_ARGUMENTS = 4096 };

struct runner_setup {
    int32_t mode;
    int32_t filter_forks;      /* each fork gets the filter of one_process.h */
    int32_t watch_leaks;       /* in a batch under Valgrind */
    int32_t count_held;        /* there, a block still held at exit may be a leak too */
    int32_t frees_held_blocks; /* there, and every block comes from a stand-in */
    int32_t heap_filling;      /* the byte that new blocks are filled with, or NO_FILLING */
    int32_t spare_bytes;       /* added to each block; if there are any, no fault is reported */
    int32_t beside_arrays;     /* each int that lies beside a sanitized program's local arrays */
    int32_t reports_prompts;
    int32_t probed;         /* it has PROBE_FD */
    uint64_t largest_block; /* that the memory limit could ever allow */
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

/* What we refused a program, from the least to the most that it can have changed. */
enum refusal_weight {
    REFUSED_NOTHING,
    REFUSED_DECORATION, /* a command that only clears the screen, waits, or the like */
    REFUSED_BLOCK,      /* larger than `largest_block` */
    REFUSED_FILE,       /* outside its folder */
    REFUSED_EFFECT,     /* a call that can be made to seem to succeed */
    REFUSED_GOING_ON,   /* a call that ended the case */
};

enum { MOST_CALLERS = 8, MOST_STUCK_TESTS = 32 };

/* The contents of NOTES_FD, which both sides map, so that it costs no system call. The harness
 * clears it before each case. The program can write anything here. */
struct case_notes {
    uint32_t feigns_success;      /* from the harness: see REFUSED_EFFECT */
    uint32_t wants_earlier_files; /* from the harness: see cgrade_wants_earlier_files() */
    uint32_t has_missed_file;     /* it asked for a file that is not in its folder */
    uint32_t rehearsals; /* of earlier Check tests and fixtures, whose time is not the case's */
    uint64_t rehearsed;  /* the address of the test that is being rehearsed, or 0 */
    uint64_t stuck_tests[MOST_STUCK_TESTS]; /* from the harness: those that passed a limit */
    /* The first of the weightiest refusals. */
    uint32_t weight, call; /* see model/blocked_calls.h */
    uint64_t block_size;
    uint64_t callers[MOST_CALLERS]; /* the innermost first; ends with 0 if short */
};

/* A search for leaks is slow, so a batch stops looking after this many. */
enum { MOST_LEAK_SUSPICIONS = 3 };

/* The runner ends a program with this when its blocks add up to the memory limit. */
#define SIGNAL_MEMORY_LIMIT SIGPWR
/* And with this when it goes on sleeping, which takes no real time, without end. */
#define SIGNAL_WALL_LIMIT SIGSTKFLT

/* With no memory tool, the report is of reads of stdin: see read_report.h. */

/* Starts a line of the sanitizers' report: the check, file, line, column and message follow,
 * with a tab before each. */
#define UBSAN_REPORT_TAG "cgrade-ubsan"

/* Descriptors that must stay open in the student's process lie from here up, so that the first
 * file that the student opens is 3, as usual. */
enum { FIRST_PRIVATE_FD = 60 };

#endif
