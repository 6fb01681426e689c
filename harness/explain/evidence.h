/* All that running a submission showed, under one reading. judge/ gathers it; the rest of this
 * folder only reads it. */
#ifndef EXPLAIN_EVIDENCE_H
#define EXPLAIN_EVIDENCE_H

#include "assignment/compare.h"
#include "run/fault.h"

/* A case in the plain pass. `{0}` was not run. */
struct case_result {
    enum case_end end;
    int status, signal_number;
    unsigned cpu_us;
    struct comparison_result compared[MAX_READINGS]; /* MATCH_NONE unless it exited */
    size_t output_len;
    struct buf output; /* only its start, if it is long */
};

/* One failing case to show, and what a closer look at it found. */
struct example {
    size_t case_index;
    struct test_case test; /* that case, or one shrunk from it; with no `name`, there is none */
    bool is_shrunk;
    struct outcome outcome;
    bool has_fault;
    struct fault fault; /* where it crashed or hung, or the fault that it is an example of */
};

/* The examples of one reading. */
struct examples {
    struct example wrong_answer, wrong_text;
    struct example endings[CASE_END_COUNT];
    struct example *of_faults; /* one for each of the evidence's faults */
    size_t fault_count;
};

enum function_state {
    FUNCTION_ABSENT, /* or it has another signature */
    FUNCTION_RIGHT,
    FUNCTION_WRONG,
};

/* One of the exercise's functions, called on its own. */
struct function_result {
    enum function_state state[MAX_READINGS];
    enum case_end end[MAX_READINGS];
    char *complaint[MAX_READINGS]; /* the suite's: a sentence, then lines that show the call */
};

struct evidence {
    const struct assignment *assignment;
    const struct files *files;
    const char *check_command; /* see judge_options */
    size_t reading;

    const struct program *program;
    /* NULL if it could not be built or started; all that follows is then empty. */
    const struct case_result *results;
    const struct faults *faults; /* those that count, each once */
    struct examples examples;
    const struct function_result *functions;
    bool lacks_check; /* the functions could not be tested */

    size_t finished, under_valgrind; /* cases */
    bool out_of_time;                /* the plain pass reached `total_seconds` */
    bool varies;                     /* one input gave two outputs, and no fault explains it */
};

#endif
