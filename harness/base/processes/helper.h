/* Running a trusted program to its end: git, or the instructor's generator or checker. It is not
 * confined, so nothing that a student wrote may be run this way (see sandbox/).
 *
 * It may be called from threads and from forked workers, once scratch_start() has been called.
 * Whatever the helper started is killed when it ends. */
#ifndef BASE_PROCESSES_HELPER_H
#define BASE_PROCESSES_HELPER_H

#include "base/buf.h"
#include "base/error.h"

enum { HELPER_SECONDS = 10, HELPER_OUTPUT_BYTES = 64 * 1024 };

struct helper {
    /* No shell reads it. A program with no '/' is looked for in `dir`, if given, then in PATH. */
    const char *const *argv;
    const char *dir;              /* where it runs; NULL: where we do */
    const char *input;            /* the file for its stdin; NULL: that is empty */
    const char *const *variables; /* "NAME=value", ending with NULL; they win over ours */
    bool only_these_variables;
    unsigned seconds;    /* by the clock; 0: HELPER_SECONDS */
    size_t output_bytes; /* of stdout; 0: HELPER_OUTPUT_BYTES */
    size_t memory_bytes; /* 0: as much as we may use */
};

enum helper_end {
    HELPER_NOT_STARTED,
    HELPER_TIMED_OUT,
    HELPER_PRINTED_TOO_MUCH,
    HELPER_KILLED,
    HELPER_EXITED,
};

struct helper_result {
    enum helper_end end;
    int status;        /* the exit status if it exited, else -1 */
    struct buf output; /* its stdout, up to the limit */
    /* How it ended, to follow its name in a message: "ended with status 2: the last of stderr". */
    char ending[640];
    char complaint[4096]; /* more of the last of stderr */
};

/* Fails only for a fault of the machine's. `result` starts as `{0}` and may be used again; the
 * caller releases its `output`. */
int helper_run(const struct helper *helper, struct helper_result *result, struct error *err);

#endif
