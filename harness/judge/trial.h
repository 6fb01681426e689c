/* Building one source and running the passes over it. What a trial finds is
 * evidence only: examine/examiner.c makes a judgement of it. */
#ifndef JUDGE_TRIAL_H
#define JUDGE_TRIAL_H

#include "judge/function_pass.h"
#include "judge/memory_pass.h"
#include "judge/options.h"

struct trial {
    const struct assignment *assignment;
    struct assignment surveyed;  /* what that points to, once the program is built (survey.h) */
    struct test_case *own_cases; /* shallow copies for that, once its readings are swapped */
    const struct judge_options *options;
    struct build build;
    struct program as_written, sanitized;
    struct program traced; /* for look.h, if there was time to build it */

    /* Built only for a program with a fault: see fillings.h. */
    struct program zeroed, patterned, sanitized_patterned;
    struct files started_files; /* see source/starting_values.h */
    struct build started_build;
    struct program started, large, sanitized_large; /* of those; the last two zero the rest */
    struct program roomy[FILLING_PATTERN + 1];      /* copies, which own nothing */

    /* The build that stopped the trial, or NULL. The rest is filled only when it is NULL. */
    const struct program *unbuilt;
    struct plain_pass plain;
    struct memory_pass valgrind, sanitizers;
    struct function_pass functions;
    struct faults faults;  /* of both memory tools, with no fault counted twice */
    struct files expanded; /* see own_code.h */
    enum filling filling;
    struct pass_counts counts; /* of Valgrind, on the program as written */
    bool saw_unset;            /* even if it is not charged */
    bool partly_sanitized, varies;
};

/* Not yet open. */
struct build build_for(const struct assignment *assignment, const struct toolchain *toolchain);

/* Opens the build only. The caller releases `trial` even on failure. */
int trial_open(struct trial *trial, const struct toolchain *toolchain,
               const struct assignment *assignment, const struct judge_options *options,
               const struct files *files, struct error *err);
/* For filled builds. The first is not yet prepared. The second runs the plain pass beside the
 * others, unless it is over. */
struct plain_pass trial_plain_pass(const struct trial *trial, const struct program *program);
int trial_run_memory_passes(struct trial *trial, bool with_valgrind, struct error *err);
/* Unless they have been run, or cannot matter. */
int trial_run_functions(struct trial *trial, struct error *err);
/* Whether a memory tool found a fault that can change the output. */
bool trial_faults_explain(const struct trial *trial);
/* Into one of the trial's own programs, unless that is built. */
int trial_build_once(struct trial *trial, enum program_kind kind, struct program *program,
                     struct error *err);

/* What the cases that were cut short are put down to: the commonest limit that others reached. */
enum case_end trial_cut_like(const struct trial *trial);
/* For a trial that ran: all that follows sees the other reading as the only one. */
void trial_swap_readings(struct trial *trial);
/* With no examples yet. It points into the trial. */
struct evidence trial_evidence(const struct trial *trial);
void trial_release(struct trial *trial);

#endif
