/* One submission and one assignment give one judgement. */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H

#include "assignment/assignment.h"
#include "model/judgement.h"

struct judge_options {
    bool isolate;           /* every case in a new process, under a new Valgrind */
    bool allow_unconfined;  /* go on where files cannot be protected */
    bool allow_no_valgrind; /* go on without it, to the status `incomplete` */
    bool status_only;  /* stop at the first fault: the status is right, the score and advice not */
    bool hint;         /* look for one small edit that mends a failing program */
    bool walk_through; /* fill the record's walkthrough from the first case */
    /* How a finding's `command` starts, such as "cgrade check lab/sum.c", already quoted for a
     * shell. NULL gives "cgrade check" and the assignment's source name. */
    const char *check_command;
};

struct judge;

/* Finds the tools, and proves them unless that was done before. NULL if they cannot be trusted.
 * `assignment` must outlive the judge; its suite may change between submissions. */
struct judge *judge_open(const struct assignment *assignment, const struct judge_options *options,
                         struct error *err);
void judge_close(struct judge *judge);

/* Always fills `judgement`, for the caller to release: a failure of ours is JUDGEMENT_FAILED.
 * It may be called in a forked worker (base/workers.h). */
void judge_submission(const struct judge *judge, const struct submission *submission,
                      struct judgement *judgement);
/* The same, then score_judgement(). */
void judge_and_score(const struct judge *judge, const struct submission *submission,
                     struct record *record);

/* The `grader-error` record for a submission that could not be judged at all. */
void judge_failed(const struct assignment *assignment, const struct submission *submission,
                  const char *cause, struct record *record);

/* A hash of cgrade itself, the tools and the options, any of which could change a record. */
const char *judge_fingerprint(const struct judge *judge);

/* Adds the versions of cgrade and the tools, as every judgement has them. */
void judge_list_tools(const struct judge *judge, struct strlist *tools);

/* Runs the program on each case of `suite` and stores what it prints as the case's expected[0].
 * It fails, naming the case, if the program does not compile or does not finish a case. */
int judge_record_outputs(const struct judge *judge, const struct files *files, struct suite *suite,
                         struct error *err);

/* A hash of the code and data that the program compiles to at -O2. Programs with equal hashes
 * behave alike. The caller frees it; it is NULL, with 0 returned, if the source does not compile.
 */
int judge_code_hash(const struct judge *judge, const struct files *files, char **hash,
                    struct error *err);

#endif
