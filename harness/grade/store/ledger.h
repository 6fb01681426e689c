/* The students of a results folder, and what each one's mark came from. It holds no sources and no
 * records, only their hashes, so it stays small. */
#ifndef GRADE_STORE_LEDGER_H
#define GRADE_STORE_LEDGER_H

#include "intake/intake.h"
#include "model/record.h"

/* Of the whole results folder. Raise it only for a change that an older release would misread,
 * and go on reading every earlier one. */
enum { STORE_FORMAT = 1 };

/* A submission, and the settings that it is graded under. Strings are owned. */
struct attempt {
    struct submission entry; /* with no `source` and no `stored_at` */
    char *source;            /* its key on the shelf of sources; NULL unless it is READY */
    char *assignment;        /* its key on the shelf of assignments */
    char *tools;             /* the judge's fingerprint */
    uint64_t seed;
};

struct adjustment {
    tenths points;
    char *reason; /* NULL if there is no adjustment */
    char *source; /* the source that it was made for, or NULL if there was none */
};

struct mark {
    enum status status;
    bool has_score;
    tenths score;
};

struct student {
    char *id;
    char *file_name;        /* see file_names.h */
    struct attempt attempt; /* the one that counts */
    bool has_verdict;       /* on the shelf, for `attempt` */
    char *error;            /* why the latest grading failed, or NULL */
    struct adjustment adjustment;
    struct mark mark; /* as it was last published */

    /* For this run only. */
    bool is_new;
    bool absent;             /* from this run's paths */
    struct attempt *offered; /* to be graded, or NULL */
    struct strlist changes;  /* what could have changed the mark, as phrases */
    /* The first on the roll of those who share this source; NULL if no one else has it. */
    const struct student *first_twin;
};

struct roll {
    struct student **students; /* sorted by id */
    size_t count;
    char *source_name;      /* NULL in a new folder */
    char *adjustments_path; /* NULL for the folder's own file */
};

/* A folder with no roll yet gives an empty one. The caller releases `roll` even on failure. */
int roll_load(const char *dir, struct roll *roll, struct error *err);
int roll_save(const char *dir, const struct roll *roll, struct error *err);
void roll_release(struct roll *roll);

/* NULL if there is none. */
struct student *roll_find(const struct roll *roll, const char *id);
/* The same for an id that a person typed or a spreadsheet saved: failing an exact match, it takes
 * the one student whose id differs only by case or by leading zeros. */
struct student *roll_find_typed(const struct roll *roll, const char *typed);
/* Finds the student, or adds a new one. */
struct student *roll_enter(struct roll *roll, const char *id);
/* Removes a student and frees it. */
void roll_remove(struct roll *roll, size_t index);
/* Sets each student's `first_twin`. */
void roll_find_twins(const struct roll *roll);

/* The path of a student's report within the folder. The caller frees it. */
char *student_feedback_name(const char *file_name);
/* Whether `record` has another mark than the one last published. */
bool student_mark_changed(const struct student *student, const struct record *record);
/* The caller frees it. */
char *student_why_changed(const struct student *student);

struct mark mark_of(const struct record *record);
/* The score, or the status if there is none. */
struct tenths_text mark_text(struct mark mark);

void attempt_release(struct attempt *attempt);
/* The key on the shelf of verdicts, which equal submissions share. The caller frees it. */
char *attempt_verdict_key(const struct attempt *attempt);
void adjustment_release(struct adjustment *adjustment);

#endif
