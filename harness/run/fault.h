/* What Valgrind and the sanitizers found, in one form. */
#ifndef RUN_FAULT_H
#define RUN_FAULT_H

#include "model/finding.h"
#include "run/session.h"

struct debug_info;

enum fault_type {
    FAULT_BAD_INDEX,   /* into an array whose size the compiler knows */
    FAULT_OVERRUN,     /* just outside a variable or a block */
    FAULT_WILD_ACCESS, /* far from any */
    FAULT_NULL_POINTER,
    FAULT_MISALIGNED,
    FAULT_USE_AFTER_FREE,
    FAULT_USE_AFTER_SCOPE,
    FAULT_BAD_FREE,
    FAULT_OVERLAP,
    FAULT_OVERFLOW,
    FAULT_DIVISION,
    FAULT_NO_RESULT, /* a function ended without returning the value that its caller uses */
    FAULT_OTHER_UNDEFINED,
    FAULT_UNINITIALISED,
    FAULT_STORED_UNSET, /* unset bytes went to a file within a record, which is no fault */
    FAULT_LEAK,
    FAULT_NEVER_FREED, /* but still reachable at exit */
    FAULT_UNFREED,     /* the same, where the assignment counts that as a leak */
    FAULT_STACK_EXHAUSTED,
    FAULT_STOPPED, /* by a signal; it only tells where the program was */
};

enum { FAULT_MOST_FRAMES = 24, MOST_FAULTS = 32 };

/* Its strings come from inside the student's process: they end with a NUL but hold any bytes. */
struct fault {
    enum fault_type type;
    size_t case_index;
    struct place place;  /* the first frame in the student's files */
    struct place origin; /* where the variable or block began, or the block was freed */
    bool writes, before_start, on_heap, was_freed;
    long index;
    char subject[64]; /* the variable's name, or for a bad index the array's type */
    char words[160];  /* the tool's own one line */
    uint64_t frames[FAULT_MOST_FRAMES];         /* the innermost first; ends with 0 if short */
    uint64_t freeing_frames[FAULT_MOST_FRAMES]; /* ASan's, for the origin */
    bool at_branch;       /* Valgrind's: the first frame chose a path by the value */
    unsigned origin_slot; /* from 1, in a traced program: see PROBE_TAG_PREFIX */
};

/* `{0}` is empty. */
struct faults {
    struct fault *items; /* in the order that they happened */
    size_t count;
};

/* NULL once the list holds MOST_FAULTS. The pointer lasts until the next call. */
struct fault *faults_add(struct faults *faults, enum fault_type type);
/* The first of that kind, or NULL. */
const struct fault *faults_find(const struct faults *faults, enum finding_kind kind);
/* Is there one that can change what a program prints? */
bool faults_can_sway_output(const struct faults *faults);
void faults_release(struct faults *faults);

enum finding_kind fault_kind(const struct fault *fault);

/* Each fills in `place` and `origin` from the frames, where they are missing. */
void fault_locate_in(const struct debug_info *info, struct fault *fault);
void faults_locate(const struct program *program, struct faults *faults);

#endif
