/* One submission and one assignment give one judgement. */
#ifndef EXAMINE_EXAMINER_H
#define EXAMINE_EXAMINER_H

#include "assignment/assignment.h"
#include "examine/sample.h"
#include "judge/options.h"
#include "model/judgement.h"

struct examiner;

/* Finds the tools, and proves them unless that was done before. NULL if they cannot be trusted.
 * `assignment` must outlive the judge; its suite may change between submissions. */
struct examiner *examiner_open(const struct assignment *assignment,
                               const struct judge_options *options, struct error *err);
void examiner_close(struct examiner *examiner);
/* From now on, a program that answers all of the assignment's cases is run on these too. If it
 * fails most, it gets ATTENTION_FAILS_ONLY_UNSEEN. They must outlive the examiner's use. */
void examiner_use_fresh_cases(struct examiner *examiner, const struct suite *fresh);

/* Always fills `judgement`, for the caller to release: a failure of ours is JUDGEMENT_FAILED.
 * It may be called in a forked worker (base/processes/workers.h). */
void examine_submission(const struct examiner *examiner, const struct submission *submission,
                        struct judgement *judgement);
/* The same, then score_judgement(). */
void examine_and_score(const struct examiner *examiner, const struct submission *submission,
                       struct record *record);

/* A hash of cgrade itself, the tools and the options, any of which could change a record. */
const char *examiner_fingerprint(const struct examiner *examiner);

/* Adds the versions of cgrade and the tools, as every judgement has them. */
void examiner_list_tools(const struct examiner *examiner, struct strlist *tools);

/* Runs the program on each case of `suite` and stores what it prints as the case's expected[0].
 * It fails, naming the case, if the program does not compile or does not finish a case. */
int examiner_record_outputs(const struct examiner *examiner, const struct files *files,
                            struct suite *suite, struct error *err);

/* The same for further inputs, with that kind of build of the solution. One on which it is slow,
 * fails or has a fault is dropped. */
int examiner_record_further(const struct examiner *examiner, enum program_kind kind,
                            struct suite *further, struct error *err);

struct sample_result examiner_run_sample(const struct examiner *examiner, const struct files *files,
                                         const struct suite *sample);

/* A hash of the code and data that the program compiles to at -O2. Programs with equal hashes
 * behave alike. The caller frees it; it is NULL, with 0 returned, if the source does not compile.
 */
int examiner_code_hash(const struct examiner *examiner, const struct files *files, char **hash,
                       struct error *err);

#endif
