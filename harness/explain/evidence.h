/* All that running a submission showed, under the assignment's reading. judge/ and diagnose/ gather
 * it; the rest of this folder only reads it. */
#ifndef EXPLAIN_EVIDENCE_H
#define EXPLAIN_EVIDENCE_H

#include "assignment/compare/compare.h"
#include "model/scene.h"
#include "run/fault.h"

enum { OUTPUT_KEPT = 32 << 10 };

/* A case in the plain pass. `{0}` was not run. */
struct case_result {
    enum case_end end;
    int status, signal_number;
    bool filled_stack; /* it crashed with its whole stack in use */
    bool batched;      /* it passed in a process that it shared with other cases */
    unsigned cpu_us;
    struct refusal refusal;
    struct place refused_at; /* the innermost of its callers that is in the student's files */
    struct comparison_result compared;  /* MATCH_NONE unless it exited */
    struct comparison_result otherwise; /* under the other reading: see compare_readings() */
    size_t output_len;
    struct buf output; /* only its start, if it is long */
    char *digest;      /* if the case failed: a hash of all that it looks at */
    /* Where prompts are ignored and the output is short: both texts without them. */
    bool is_bare;
    struct buf bare_expected, bare_output;
};

/* One call that wrote to stdout. */
struct print {
    struct scene scene;
    size_t start, len; /* of the output */
};

/* A scanf on stdin that filled fewer variables than its format names, and whose result the program
 * does not look at. */
struct short_read {
    struct place place;
    unsigned wanted, got;
    size_t offset; /* in the input, of the first character that it did not take */
    bool at_end;   /* it stopped because the input had run out */
};

enum culprit_shape { SHAPE_SINGLE, SHAPE_ARRAY, SHAPE_STRUCT };

/* The variable behind a fault: one that is unset, a string with no end, or too large an array. */
struct culprit {
    char *name; /* printable; NULL if none is known */
    struct place declared;
    enum culprit_shape shape;
    bool is_pointer, is_unended_string;
    uint64_t size; /* in bytes, if it does not fit on the stack */

    /* If it is unset. */
    bool is_on_line;        /* the fault's line names it */
    struct place first_use; /* the first line to read it */
    struct strlist others;  /* more variables that the same run used unset */
};

/* A claim that runs have borne out. With no `cause`, there is none. */
struct proof {
    struct place place;
    const char *name;
    char *cause, *advice;
    bool is_of_text;
    bool is_guess;          /* see rule_is_guess() */
    size_t places;          /* at which the same edit was made */
    size_t mended, failing; /* visible cases, of those that were tried */
    bool tried_all;
};

/* One failing case to show, and what a closer look at it found. A place with no line is unknown. */
struct example {
    size_t case_index;
    struct test_case test; /* that case, or one shrunk from it; with no `name`, there is none */
    bool is_shrunk;
    struct outcome outcome;
    bool has_fault;
    struct fault fault; /* where it crashed or hung, or the fault that it is an example of */
    struct scene scene; /* at that fault, crash or hang */
    struct culprit culprit;
    struct proof proof;
    const struct test_case *passing; /* the nearest input that it gets right, or NULL */
    bool was_seen_again;             /* an unset value, in the closer look */
    bool in_loop, in_recursion; /* that did not stop; the fault's place is its condition or call */
    struct strlist unchanged;   /* the variables of the condition, if the loop changes none */

    /* For wrong output. `wrong_at` is the offset of the first character that differs, which is the
     * output's length if it stops early. */
    size_t wrong_at;
    struct print printed;        /* that character */
    struct print printed_before; /* the one before it */
    struct place ended;          /* main's `return` or closing brace, or the call of exit */
    struct steps steps;          /* that led to that character, or to the end */

    /* What went wrong with reading, before the fault or the wrong character. */
    struct short_read short_read; /* the first */
    struct place reads_past_end;  /* a call that met the end of the input again and again */
};

struct examples {
    struct diagnosis diagnosis; /* the exercise's own, of the first of these that there is */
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
    enum function_state state;
    enum case_end end;
    char *complaint; /* the test's: a sentence, then lines that show the call */
};

/* What memory that was never set held in the program whose output was judged. */
enum filling { FILLING_NONE, FILLING_ZERO, FILLING_LARGE, FILLING_PATTERN };

struct evidence {
    const struct assignment *assignment;
    const struct files *files;
    const char *check_command; /* see judge_options */

    const struct program *program;
    /* NULL if it could not be built or started; all that follows is then empty. */
    const struct case_result *results;
    const struct faults *faults; /* those that count, each once */
    struct examples examples;
    const struct function_result *functions, *functions_otherwise;

    size_t finished, under_valgrind; /* cases */
    enum case_end cut_like;          /* cases were not run because their like ended so */
    enum filling filling;
    bool varies; /* one input gave two outputs, and no fault explains it */
};

/* Under some reading. An answer may be in wrong text. */
bool case_has_answer(const struct case_result *result);
bool case_has_passed(const struct case_result *result);
bool case_printed(const struct case_result *result, struct bytes output);
void case_result_release(struct case_result *result);

#endif
