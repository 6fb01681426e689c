/* What can be learnt from a program that pauses at each basic block. */
#ifndef INSPECT_STEPS_H
#define INSPECT_STEPS_H

#include "inspect/probe.h"
#include "model/route.h"
#include "source/prints.h"

/* The lines of a block, in the order in which they run. */
struct block {
    struct place *places; /* to free() */
    size_t count;
};

/* trail.c: following one variable. Set the first three fields, which are borrowed. */
struct follower {
    const struct c_tree *tree;
    const struct c_statement *function;
    const struct c_token *name;

    struct trail trail;
    size_t changing_line; /* the last of the previous block that may change it, or 0 */
    struct branch why;    /* the `if` that led to that line; the caller releases it */
    Dwarf_Off variable;
    bool is_lost; /* it changed in a way that no line accounts for */
};

/* At each step, with the block that is about to run; and with none where the trail ends. */
void follower_step(struct follower *follower, const struct pause *pause, const struct block *block);

/* array_trail.c: likewise, for an array. */
struct array_follower {
    const struct c_tree *tree;
    const struct c_statement *function;
    const struct c_token *name;

    struct trail trail;
    size_t stores[8], store_count; /* the lines of the previous block that may change it */
    size_t depth;                  /* that block's, in frames */
    bool is_lost;
};

void array_follower_step(struct array_follower *follower, const struct pause *pause,
                         const struct block *block);

/* branches.c */

/* Replaces `branch` with the `if` or `switch` that led straight to `statement`, which is under way
 * or next. */
void branch_take_choice(const struct pause *pause, const struct c_tree *tree,
                        const struct c_statement *statement, struct branch *branch);

/* Likewise, for a statement of which nothing has run. */
void branch_take_choice_ahead(const struct pause *pause, const struct c_tree *tree,
                              const struct c_statement *statement, struct branch *branch);

/* Likewise, with the loop whose every turn runs `statement`. */
void branch_take_turn(const struct pause *pause, const struct c_tree *tree,
                      const struct c_statement *statement, struct branch *branch);

/* A loop or an `if`. Set only `guard`. */
struct guard_watch {
    const struct c_statement *guard;
    struct branch test; /* the last, if it is known */
    uint64_t tested_at; /* in the block before, if that held the condition */
    bool has_run;       /* the body */
};

/* Call one of these at each step. Each is true if it has taken a new `test`. The second keeps none
 * once the body has run. */
bool guard_watch_test(struct guard_watch *watch, const struct c_tree *tree,
                      const struct pause *pause, const struct block *block);
bool guard_watch_idle(struct guard_watch *watch, const struct c_tree *tree,
                      const struct pause *pause, const struct block *block);

/* bypass.c: the print that would have given the expected text. */
struct bypass_watch {
    const struct c_tree *tree;
    struct watched_print {
        struct guarded_print print;
        size_t line;
        struct guard_watch guard;
    } prints[12];
    size_t count;
    char expected;
    struct bypass found; /* the caller's: release its `test` after each right print */
};

/* `expected` is the text that should come next, and `actual` what did. If the first is empty,
 * nothing is found. */
void bypass_watch_open(struct bypass_watch *watch, const struct c_tree *tree, struct bytes expected,
                       struct bytes actual);
void bypass_watch_step(struct bypass_watch *watch, const struct pause *pause,
                       const struct block *block);
/* As main returns: the name of a variable that it prints, and that holds the expected character; or
 * NULL. The caller frees it. */
char *bypass_watch_held_back(const struct bypass_watch *watch, const struct pause *pause);

#endif
