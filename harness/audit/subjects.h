/* The programs that an audit tries: the kit's examples, and mutants of one right program. */
#ifndef AUDIT_SUBJECTS_H
#define AUDIT_SUBJECTS_H

#include "assignment/assignment.h"
#include "judge/options.h"

enum { AUDIT_SCHEMA = 1 };

struct audit_request {
    const struct assignment *assignment;
    const struct exercise_kit *kit; /* NULL unless it belongs to the assignment's exercise */
    const char *cases_dir;          /* if not NULL, these cases are audited in the suite's place */
    bool with_examples;
    bool as_json;
    size_t most_mutants;
    size_t at_once; /* 0: one program for each CPU */
    struct judge_options judge;
};

enum fate {
    FATE_PASSED,         /* a right example */
    FATE_CAUGHT,         /* a wrong example, or a mutant */
    FATE_SKIPPED,        /* a right example that needs another reading or comparison */
    FATE_NOT_COMPILED,   /* a mutant, which then counts for nothing */
    FATE_SAME_CODE,      /* a survivor that compiles to the original's code */
    FATE_NO_DIFFERENCE,  /* a survivor that passes the further cases too */
    FATE_OTHER_READING,  /* likewise, but under another accepted reading */
    FATE_UNDECIDED,      /* a survivor, with no further cases to try it on */
    FATE_HOLE,           /* the suite passes it, and it is wrong */
    FATE_RIGHT_REJECTED, /* a right example that loses marks */
};

/* One program. Strings are owned and printable, and NULL where they do not apply. */
struct subject {
    enum fate fate;
    struct files files;

    char *name; /* of an example, as "right/globals.c", or of the original */
    bool is_right;

    const char *change; /* of a mutant: its kind */
    char *file;         /* as the instructor knows it */
    size_t line, column;
    char *before, *after; /* that line */

    /* The first fault that was found, in the audited suite or, for a hole, beyond it. */
    char *fault, *input, *arguments;
};

struct subjects {
    struct subject *items;
    size_t count;
};

struct audit {
    char *title;
    struct subject original; /* the right program that was mutated */
    size_t case_count, further_case_count;
    size_t possible_mutants; /* more than `mutants` holds, if most_mutants cut them */
    struct subjects examples, mutants;
};

/* Fills in the title and the programs. Each starts as FATE_UNDECIDED, unless it is skipped. The
 * caller releases `audit` even on failure. */
int audit_gather(const struct audit_request *request, struct audit *audit, struct error *err);
void audit_release(struct audit *audit);

size_t subjects_count(const struct subjects *subjects, enum fate fate);
/* No hole, and no right program rejected. */
bool audit_is_clean(const struct audit *audit);

#endif
