/* One thing to tell a student. */
#ifndef MODEL_FINDING_H
#define MODEL_FINDING_H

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
    FINDING_NOTE, /* costs nothing */
};
enum { FINDING_KIND_COUNT = FINDING_NOTE + 1 };

/* Every string is owned and printable (see text_printable), and all but `message` may be NULL.
 * Nothing in a finding comes from a hidden case, so all of it can be shown to the student. */
struct finding {
    enum finding_kind kind;
    char *message;   /* what happened, without the file and line: reports put those in front */
    char *hint;      /* what to try */
    char *diagnosis; /* the id of a misconception that predicts the program's every output */

    size_t line, column; /* in the student's source, from 1; 0 if unknown */
    char *source_line;   /* the text of that line */
    char *detail;        /* a tool's own words, to be shown as they are; may hold several lines */

    size_t count;    /* how many cases show it; 0 if that was not counted */
    char *case_name; /* the case that `input` is, or was shrunk from */
    char *input, *expected, *actual;
    /* Long outputs are cut to the part around the first difference. */
    size_t lines_skipped;  /* before both `expected` and `actual` */
    size_t differing_line; /* of the whole expected output, from 1; 0 if unknown */
    struct view view;      /* if not empty, it shows all three better than the text does */
    char *command;         /* a shell command that reproduces it */
};

struct findings {
    struct finding *items;
    size_t count;
};

/* Takes over `message`. The pointer lasts until the list next grows. */
struct finding *findings_add(struct findings *list, enum finding_kind kind, char *message);
/* Hands every finding of `from` over to the end of `list`. */
void findings_take_all(struct findings *list, struct findings *from);
/* The first of that kind, or NULL. */
struct finding *findings_find(const struct findings *list, enum finding_kind kind);
void findings_release(struct findings *list);

/* As in JSON: "wrong-output". */
const char *finding_kind_name(enum finding_kind kind);

#endif
