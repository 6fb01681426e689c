/* The closer look: running an example again, to learn where and why it fails. It decides no mark.
 * Whatever does not show again in the same way is left out of the example, and so is all
 * that a failure of ours keeps from being seen. */
#ifndef DIAGNOSE_LOOK_H
#define DIAGNOSE_LOOK_H

#include "base/processes/task.h"
#include "inspect/recording.h"
#include "inspect/scenes.h"
#include "inspect/variables.h"
#include "judge/trial.h"

struct traced {
    struct task building;
    const struct program *program; /* the trial's, or else `own` */
    struct program own;
    struct debug_info info;
    struct probe_plan *plan; /* NULL if the program cannot be traced */
    struct variables slots;  /* the variable in each of the plan's slots */
};

/* Start with only `trial` set. */
struct look {
    const struct trial *trial;
    struct traced plain;
    /* For recording steps. Hooks would change what Valgrind sees, so this is a build of its own. */
    struct traced hooked;
    struct hooks hooks;
    struct build hooked_build;
};

/* Each starts to build a traced program, for a caller that has other work to do first. */
void look_prepare(struct look *look);
void look_prepare_steps(struct look *look);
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
    struct place stores_eof; /* a read in any loop that keeps what it gets, and never tests it */
};

struct traced_run {
    bool under_valgrind;
    bool discard_output;
    bool to_the_end;                   /* it is not taken to hang after many steps */
    const size_t *output_at, *watched; /* see probe_plan; NULL for none */
    bool records;                      /* with the hooked program, if that compiles */
    bool draws;                        /* so it lists its blocks, and tells how much it has read */
    unsigned paused_steps;             /* how many, after the first `unpaused_steps` */
    uint64_t unpaused_steps, fault_at;
    bool shows_unset; /* whatever the judged program's unset variables held */
    bool (*on_pause)(struct pause *pause, void *context); /* gets all but the reads' pauses */
    void *context;

    struct reads reads;
    struct outcome outcome; /* for the caller to release */
};

/* The line of a loop's condition, or 0 for NULL; and all that the loop repeats. */
size_t loop_line(const struct c_tree *tree, const struct c_node *loop);
struct c_span loop_turn(const struct c_node *loop);
/* Does the end of the loop hang on what is read on `line`? So it does if the condition names what
 * that line fills, or names nothing. */
bool loop_awaits(const struct c_tree *tree, const struct c_node *loop, size_t line);

/* Builds `hooks`, which must outlive `build`, as the trial's files were. The caller closes `build`
 * and releases `program`, even if it returns false. */
bool look_build_hooked(const struct trial *trial, const struct hooks *hooks, enum program_kind kind,
                       struct build *build, struct program *program);
/* With a program that cannot be traced, it does nothing. */
void look_trace(struct look *look, const struct example *example, struct traced_run *run);

#endif
