/* What an exercise knows beyond its cases. An ordinary assignment has `plain_exercise`, which knows
 * nothing; reference/ has the built-in one.
 *
 * Hooks keep no state and may be called from several threads. An `input` is one that `generate`,
 * `tidy_input` or `smaller_inputs` made. An `output` is whatever a program printed. */
#ifndef ASSIGNMENT_EXERCISE_H
#define ASSIGNMENT_EXERCISE_H

#include <stdint.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/strlist.h"
#include "model/case.h"
#include "model/view.h"

struct generate_request {
    uint64_t seed;
    size_t random_count; /* how many seeded cases */
};

/* What a program did on one case that it ran to the end of. */
struct observation {
    struct bytes input, output;
};

struct diagnose_request {
    const struct observation *observations;
    size_t count;
    bool whole_suite; /* false if some cases did not finish, or only a few were run */
    size_t reading;   /* the one that the program is marked under */
    bool any_reading; /* the assignment accepts each of them */
    bool has_fault;   /* a memory fault may be what makes answers wrong */
};

/* The caller frees the strings. None may quote an input, since some inputs are hidden. */
struct diagnosis {
    char *id;      /* of a misconception that predicts all or most wrong answers; a pair is "a+b" */
    char *message; /* the misconception, or else what can be seen; NULL if nothing can be said */
    char *hint;    /* what to try, giving away no code */
    bool is_partial; /* `id` accounts for only some of the wrong answers */
};

/* Unit tests of the functions that the statement asks for: one test for each, named after it. They
 * are built and run as an instructor's `tests` are. A test that fails says a sentence that names
 * the function, and may show the call on further lines; or else it says FUNCTION_IS_ABSENT. */
struct function_tests {
    const char *const *names;
    const char *const *signatures; /* as the statement gives them */
    size_t count;
    /* For the student's file, which defines the functions named in `defined`. */
    void (*add_files)(const char *source, const struct strlist *defined, struct files *tests,
                      struct files *provided);
    void (*make_input)(size_t function, size_t reading, struct buf *out);
};

struct exercise {
    const char *name;                     /* as in `exercise = NAME`; NULL for the plain one */
    const struct embedded_file *settings; /* its default assignment.ini */
    const char *readings[MAX_READINGS];   /* two, the first being the default; or none */
    /* A phrase for each, to follow "your program follows the reading in which". */
    const char *reading_summaries[MAX_READINGS];

    /* It can work out the answer to any input. Only then are `expected_output` and `smaller_inputs`
     * called. */
    bool knows_answers;
    /* `find_answer` tells an answer from its prompts, so the program's reads need not. */
    bool finds_answers;
    /* `diagnose` and `draw` account for a wrong answer, so no route to it is traced. */
    bool explains_answers;

    /* Adds cases with name, group, input, and `named` and `description` where they apply.
     * The named cases come first. */
    void (*generate)(const struct generate_request *request, struct suite *suite);
    /* Rewrites an input as a person saved it into the form that students can rely on, or fails
     * with the line and the cause. */
    int (*tidy_input)(struct bytes raw, struct buf *input, struct error *err);
    void (*expected_output)(struct bytes input, size_t reading, struct buf *out);
    /* Appends the answer within an output, apart from the text around it, in a form that is equal
     * for equal answers. False if the output holds no whole answer. */
    bool (*find_answer)(struct bytes input, struct bytes output, struct buf *answer);
    /* For a wrong answer: what percentage of the case's marks it still earns, below 100. It lets a
     * fault in one part of every answer cost most in the group that tests that part. */
    unsigned (*part_credit)(const struct test_case *test, struct bytes output);
    /* Adds valid inputs that are strictly simpler, the boldest first. */
    void (*smaller_inputs)(struct bytes input, struct strlist *smaller);
    /* Called when some answers, or the text around them, are wrong. */
    void (*diagnose)(const struct diagnose_request *request, struct diagnosis *diagnosis);
    /* After a partial diagnosis: whether that misconception, and nothing else, gives this wrong
     * answer. */
    bool (*shows)(const char *id, size_t reading, struct observation seen);

    /* Draws the input and the expected answer, and the answer in `output` with its differences
     * marked. With NULL `output`, it draws only the input. False, with nothing drawn, if `output`
     * holds no answer that can be drawn. */
    bool (*draw)(struct bytes input, size_t reading, const struct bytes *output, struct view *view);
    /* Draws the right state at the start and after each step. */
    void (*walk_through)(struct bytes input, size_t reading, struct view *view);
    const struct function_tests *functions;
};

extern const struct exercise plain_exercise;

/* What only an instructor may have. It stands apart so that the students' build can leave it out.
 */
struct exercise_kit {
    const struct embedded_file *model_answer; /* one file */
    const struct embedded_file *examples;     /* right/NAME.c and wrong/NAME.c */
    const struct embedded_file *starter;      /* the skeleton, and the statement as README.md */
    /* Adds a far larger suite than `generate` does, for telling whether two programs differ. */
    void (*generate_exhaustive)(struct suite *suite);
};

#endif
