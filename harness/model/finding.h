/* One thing to tell a student. */
#ifndef MODEL_FINDING_H
#define MODEL_FINDING_H

#include "model/place.h"
#include "model/tenths.h"
#include "model/view.h"

enum finding_kind {
    FINDING_WRONG_OUTPUT,
    FINDING_CRASH,
    FINDING_TIMEOUT,
    FINDING_OUTPUT_LIMIT,
    FINDING_MEMORY_LIMIT,
    FINDING_OUT_OF_BOUNDS,
    FINDING_UNINITIALISED,
    FINDING_LEAK,
    FINDING_UNDEFINED_BEHAVIOUR,
    FINDING_COMPILE_ERROR,
    FINDING_FUNCTION,
    FINDING_RULE, /* of `forbid` or `require` */
    FINDING_BLOCKED_CALL,
    FINDING_NOTE, /* costs nothing */
};
enum { FINDING_KIND_COUNT = FINDING_NOTE + 1 };

/* A variable at the finding's line. */
struct value {
    char *name;
    char *text; /* "3", "{1, 2, 3}"; NULL if it has no value yet */
};

struct call {
    char *text;         /* "slide(row = 3)" */
    struct place place; /* where it was made */
};

enum step_kind { STEP_STATEMENT, STEP_CONDITION, STEP_SWITCH, STEP_CALL, STEP_RETURN };

/* One thing that the program did. */
struct step {
    struct place place;
    enum step_kind kind;
    char *code;                  /* "i <= n"; for a call, the function and its parameters */
    char *result;                /* "false"; what it returned or switched on; or NULL */
    struct value *values, *sets; /* what it read, and what it set */
    size_t value_count, set_count;
    size_t turn, turns; /* of code that ran more than once; else 0 */
    size_t rank;        /* from 1: a report with little room keeps the lowest */
    size_t number;      /* in its recording; not stored */
};

struct steps {
    struct step *items; /* in the order in which they ran */
    size_t count;
};

/* Marks that a finding cost. */
struct charge {
    char *group; /* NULL for the penalty for wrong text */
    tenths points;
};

/* Every string is owned and printable (see text_printable), and all but `message` may be NULL. */
struct finding {
    enum finding_kind kind;
    char *message;   /* what happened, without the file and line: reports put those in front */
    char *hint;      /* what to try */
    char *diagnosis; /* the id of the misconception, or of the kind of slip */

    bool proved;  /* a run with an edit at `place` mended the example */
    bool is_hint; /* and the mistake has no name, so `hints = no` would not have told of it */

    bool only_text;         /* wrong output whose answer is right */
    bool only_if_marked;    /* it is left out unless its group has points */
    bool of_refusal;        /* we refused the program something; not stored */
    struct charge *charges; /* in a record, never in a judgement */
    size_t charge_count;

    char *part; /* in the record of a sheet, the one that it is about */
    struct place place;
    char *source_line; /* the text of that line */
    char *detail;      /* a tool's own words, to be shown as they are; may hold several lines */

    struct value *values;
    size_t value_count;
    struct call *calls; /* that led to the line, the innermost first */
    size_t call_count;
    struct steps steps; /* that led to the wrong output */

    size_t count;       /* how many cases show it; 0 if that was not counted */
    char *case_name;    /* the case that `input` is, or was shrunk from */
    char *command_line; /* of a case with arguments or files */
    char *input, *expected, *actual;
    char *passing_input; /* the nearest to `input` that the program gets right */
    /* Long outputs are cut to the part around the first difference. */
    size_t lines_skipped;  /* before both `expected` and `actual` */
    size_t differing_line; /* of the whole expected output, from 1; 0 if unknown */
    struct view view;      /* if not empty, it shows all three better than the text does */
    char *command;         /* a shell command that reproduces it */

    /* For a hidden case: the finding as it stood before anything of that case was added. */
    struct finding *public_form;
};

struct findings {
    struct finding *items;
    size_t count;
};

extern const struct field finding_fields[], value_fields[], call_fields[], step_fields[];

/* Takes over `message`. The pointer lasts until the list next grows. */
struct finding *findings_add(struct findings *list, enum finding_kind kind, char *message);
/* Hands every finding of `from` over to the end of `list`. */
void findings_take_all(struct findings *list, struct findings *from);
/* The first of that kind, or NULL. */
struct finding *findings_find(const struct findings *list, enum finding_kind kind);
tenths finding_cost(const struct finding *finding);
struct finding finding_copy(const struct finding *finding);
void finding_release(struct finding *finding);
void findings_release(struct findings *list);

struct steps steps_copy(const struct steps *steps);
void steps_release(struct steps *steps);

/* As in JSON: "wrong-output". */
const char *finding_kind_name(enum finding_kind kind);
extern const char *const finding_kind_names[FINDING_KIND_COUNT];

#endif
