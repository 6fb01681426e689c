/* The closer look: running an example again, to learn where and why it fails. It decides no mark.
 * Whatever does not show again in the same way is left out of the example, and so is all
 * that a failure of ours keeps from being seen. */
#ifndef DIAGNOSE_LOOK_H
#define DIAGNOSE_LOOK_H

#include "base/processes/task.h"
#include "inspect/scenes.h"
#include "inspect/variables.h"
#include "judge/trial.h"

/* Start with only `trial` set. */
struct look {
    const struct trial *trial;
    struct task building;
    const struct program *traced; /* the trial's, or else `own` */
    struct program own;
    struct debug_info info;  /* of `traced` */
    struct probe_plan *plan; /* NULL if the program cannot be traced */
    struct variables slots;  /* the variable in each of the plan's slots */
};

/* Starts to build the traced program, for a caller that has other work to do first. */
void look_prepare(struct look *look);
void look_release(struct look *look);

/* Each fills the example's fields for that kind of failure. */
void look_at_output(struct look *look, struct example *example);
void look_at_ending(struct look *look, struct example *example);
void look_at_fault(struct look *look, struct example *example);
void look_at_unset_value(struct look *look, struct example *example);

/* What the looks share. */

enum { MOST_READS_NOTED = 8 };

/* Reads that went wrong in one run, in order. */
struct reads {
    struct short_read short_reads[MOST_READS_NOTED];
    size_t short_count;
    struct short_read ignored; /* the first of them whose result the program does not look at */
    /* A read that keeps meeting the end of the input, and the loop that waits on it for more. */
    struct place past_end, waiting_loop;
    struct place stores_eof;   /* a read in any loop that keeps what it gets, and never tests it */
    struct place no_line_left; /* a read of one line, when there was none */
};

struct traced_run {
    bool under_valgrind;
    bool discard_output;
    bool to_the_end;                   /* it is not taken to hang after many steps */
    const size_t *output_at, *watched; /* see probe_plan; NULL for none */
    unsigned single_steps;             /* likewise */
    bool (*on_pause)(struct pause *pause, void *context); /* gets all but the reads' pauses */
    void *context;

    struct reads reads;
    struct outcome outcome; /* for the caller to release */
};

/* With a program that cannot be traced, it does nothing. */
void look_trace(struct look *look, const struct example *example, struct traced_run *run);

#endif
