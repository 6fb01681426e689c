/* The result for one submission. It is built once, and every report is drawn from it. */
#ifndef MODEL_RECORD_H
#define MODEL_RECORD_H

#include <stdint.h>

#include "base/error.h"
#include "model/case.h"
#include "model/comment.h"
#include "model/finding.h"
#include "model/hint.h"
#include "model/submission.h"

/* A record starts as a grader error, so that no failure can pass for a mark. */
enum status {
    STATUS_GRADER_ERROR,
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_COMPILE_ERROR,
    STATUS_MISSING,
    STATUS_INCOMPLETE,
};
enum { STATUS_COUNT = STATUS_INCOMPLETE + 1 };

/* Reasons for an instructor to look at a submission. */
enum attention {
    ATTENTION_SEVERAL_FILES,     /* intake had to choose */
    ATTENTION_WRONG_FORMAT,      /* right answers in the wrong text */
    ATTENTION_FAULT_AND_OUTPUT,  /* wrong output beside a memory fault */
    ATTENTION_NOT_PORTABLE,      /* written for another compiler or system */
    ATTENTION_IDENTICAL,         /* the same source as another student's */
    ATTENTION_STALE_ADJUSTMENT,  /* the source changed after the adjustment was made */
    ATTENTION_CUT_SHORT,         /* some cases were failed on less than their full time */
    ATTENTION_PARTLY_CHECKED,    /* a memory tool did not see every case that finished */
    ATTENTION_BREAKS_RULE,       /* of `forbid` or `require` */
    ATTENTION_FAILS_ONLY_UNSEEN, /* as a table of the known answers would */
    ATTENTION_MAY_BE_PROMPT,     /* it lacks only what may be the expected outputs' prompts */
    ATTENTION_MANY_ANSWERS,      /* it has the answer, but among others or before the input */
    ATTENTION_AWAITS_HAND_MARKS, /* a group `by hand` has no mark yet */
    ATTENTION_STALE_HAND_MARK,   /* the source changed after it was marked */
    ATTENTION_STALE_REPAIR,      /* the source changed, so its repair was set aside */
    ATTENTION_TIME_UNKNOWN,      /* there is a deadline, and the LMS gave no time */
    ATTENTION_DRAFT,             /* the student never pressed submit */
    ATTENTION_LOCKED,            /* the LMS will not take a mark for this row */
    ATTENTION_REGRADE_FAILED,    /* the latest grading failed, so an earlier mark stands */
    ATTENTION_HELD,              /* a fact that decides the mark is lacking */
};
enum { ATTENTION_COUNT = ATTENTION_HELD + 1 };

struct group_result {
    char *name;
    tenths score, max_score;
    size_t total, passed; /* cases; both 0 for "memory" and "functions" */
    size_t credited;      /* those of them that everyone passes */
    bool hidden;
    bool is_bonus;         /* its `max_score` is no part of the record's */
    bool by_hand, awaited; /* until a person has marked it, it scores 0 */
    char *comment;         /* that person's, or NULL */
    struct record *part;   /* if it is a part of a sheet: its own record, on its own scale */
};

/* Points taken off, with a sentence for the student. With a NULL reason there is none. */
struct deduction {
    tenths points;
    char *reason;
};

/* Strings are owned and printable (see text_printable); all but `id` may be NULL. */
struct record {
    char *id, *name;
    enum status status;
    char *error; /* for a grader error: the cause and the cure */

    /* score = the groups' scores - penalty - deductions + adjustment, kept from 0 to max_score
     * and any bonus. */
    tenths score, max_score;
    tenths penalty; /* for right answers in the wrong text */
    struct deduction late_penalty, repair;
    char *repair_diff; /* lines that start with "-" or "+" and the place */
    tenths adjustment;
    char *adjustment_reason;
    struct group_result *groups;
    size_t group_count;

    char *reading;
    struct {
        size_t total, passed, under_valgrind;
        size_t batched; /* of those under Valgrind, how many shared one process */
    } cases;
    char *next_step;          /* the one thing to do first; NULL if there is nothing to mend */
    struct findings findings; /* the most useful first, notes last */
    struct comments comments;
    struct hint hint;
    size_t hinted_part;      /* of a sheet, the index of the one that `hint` is for; not stored */
    struct view walkthrough; /* for `check --input`: the right state after each step */

    char *assignment;  /* its title */
    char *source_name; /* the name that the assignment asks for, which findings are lines of */
    char *source_path; /* the file that was judged */
    char *source_sha256;
    bool late;
    char *submitted_at;
    struct strlist tools;       /* "gcc 12.2.0" */
    struct strlist containment; /* the layers that were in force */

    /* For the instructor; no student's report shows these. */
    uint64_t seed;
    bool seed_withheld;
    struct strlist failed_cases;
    struct strlist held; /* each fact that is lacking, as a sentence */
    bool attention[ATTENTION_COUNT];
};

/* Starts a record with all that the submission itself tells, its notes as findings. */
void record_init(struct record *record, const struct submission *submission);
/* Sets `next_step` from the status and the findings. */
void record_choose_next_step(struct record *record);

enum audience {
    AUDIENCE_STUDENT,
    AUDIENCE_STAFF, /* who pass findings on, so those too must hold nothing of a hidden case */
};
/* Strips what the audience may not see: all that findings took from hidden cases, and for a student
 * the names of those cases, a private seed, and the edit behind a hint. */
void record_withhold(struct record *record, const struct suite *suite, bool private_seed,
                     enum audience audience);
void record_release(struct record *record);

/* False when the JSON's score is null. */
bool record_has_score(const struct record *record);
/* It has a score that is not held and awaits no hand marks, so it may be uploaded. */
bool record_is_final(const struct record *record);
/* Whether it did as well as a version with this claim must, to count. */
bool record_meets_claim(const struct record *record, enum claim claim);
/* In a sheet's record each part is a group, and they come first. */
bool record_is_of_sheet(const struct record *record);

/* The part that the first finding is about, or else the first; and its own record, which for an
 * assignment that is no sheet is `record`. */
size_t record_lead_index(const struct record *record);
const struct record *record_lead_part(const struct record *record);

/* All its cases passed, and it lost no points. */
bool group_is_full(const struct group_result *group);
/* It awaits a person, or a check that was incomplete might yet take its points. */
bool group_is_unsettled(const struct record *record, const struct group_result *group);

/* A program must fill it to pass: it is neither a bonus nor marked by hand. */
bool group_is_required(const struct group_result *group);
/* What `check` exits with. */
enum exit_status record_exit_status(const struct record *record);

/* As in JSON: "compile-error", "several-files". */
const char *status_name(enum status status);
const char *attention_name(enum attention attention);
extern const char *const status_names[STATUS_COUNT];

extern const struct field record_fields[];
/* An array of ATTENTION_COUNT flags, as the names of those that are set. */
#define FIELD_ATTENTION FIELD_OTHER, .write = attention_write, .read = attention_read
json_t *attention_write(const void *attention);
bool attention_read(const json_t *json, void *attention);

#endif
