/* What the commands that take an assignment, or judge a program, have in common. */
#ifndef CLI_SETUP_H
#define CLI_SETUP_H

#include "assignment/assignment.h"
#include "cli/command.h"
#include "judge/options.h"

/* Loads the assignment that the options describe. If it has a `solution`, that is run, so the
 * suite is complete. The caller releases `assignment` even on failure. */
int setup_assignment(const struct arguments *args, struct assignment *assignment,
                     struct error *err);
/* Its two steps. The first runs no solution and no generator, and need not even build a Check
 * program that `earlier` (or NULL) has too. */
int setup_load(const struct arguments *args, const struct assignment *earlier,
               struct assignment *assignment, struct error *err);
int setup_complete(struct assignment *assignment, struct error *err);
/* What setup_complete() ends with: tries the decoys, and prints the instructor's warnings on
 * stderr. A bundle was proved before it was written. */
int setup_prove(struct assignment *assignment, struct error *err);

/* From --isolate, --unconfined and --hint. */
struct judge_options setup_judge_options(const struct arguments *args);
/* Reads a --format that is text or json. */
int setup_wants_json(const struct arguments *args, bool *as_json, struct error *err);

/* The starter's Makefile says so, since its user is a student who types no cgrade command. */
bool setup_is_run_by_starter(void);

#endif
