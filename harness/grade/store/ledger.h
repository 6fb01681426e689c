/* Our list of a results folder's students: what each handed in, which judgements that has, and what
 * the staff added. It holds no sources and no judgements, only their keys, so it stays small.
 * Strings are owned. */
#ifndef GRADE_STORE_LEDGER_H
#define GRADE_STORE_LEDGER_H

#include "assignment/rubric.h"
#include "grade/store/key.h"
#include "lms/member.h"
#include "model/record.h"

/* Of the whole results folder. Raise it only for a change that an older release would misread,
 * and go on reading every earlier one. */
enum { STORE_FORMAT = 3 };

struct stored_submission {
    struct submission details; /* with no files */
    struct key source;         /* its files in the store; none unless it is READY */
    /* A hash of their text, which no encoding or line end changes. Hand marks and adjustments are
     * tied to it, and students who share one handed in identical files. */
    struct key text;
    struct key identity; /* the same each time that intake finds this submission */
    struct key together; /* shared by the versions that came at one time; none if it was alone */
    size_t origin;       /* the number of the paths that hold it; 0 if none still do */
    size_t order;        /* from 1, the latest last; 0 once it is withdrawn */
    bool is_shared_solution; /* for a part of a sheet, what `shared_solution` says of a student */
};

/* A submission that could count, and its judgement. It owns nothing. */
struct judged {
    size_t submission; /* an index into the student's */
    struct key source; /* the files that were judged: the submission's, but for any repair */
    struct key assignment, tools;
    struct key judgement; /* none if the grader failed */
    /* Set if the judgement is a whole record that format 1 stored: the hash of that. */
    struct key old_record;
    uint64_t seed;
    struct key text; /* only of a whole sheet: a hash of the texts of the parts that count */
};

struct adjustment {
    tenths points;
    char *reason;    /* NULL if there is no adjustment */
    struct key text; /* that it was made for */
};

/* All that one marker says of one group, for one version of a student's work. */
struct hand_mark {
    char *group; /* "" for their comments on lines */
    tenths points;
    char *comment;              /* or NULL */
    char *tag;                  /* the rows' `source`, or NULL; see hand_marks.h */
    struct key text;            /* that it was made for, if there is no tag */
    tenths out_of;              /* the group's points when it was given */
    bool lacks_points, is_full; /* its points are the word "full" */
    struct comments comments;   /* the items, by name, or else the comments on lines */
    char *marker;
    char *typed_at, *replaces; /* only from the page; see hand_marks.h */
};

/* A row of notes/; see notes.h. */
struct note {
    char *like, *text, *marker;
    char *set, *typed_at; /* only from the page */
    struct key failure;   /* whoever has it gets the note */
    /* Those that have had it, by which it is found again once the cases change. */
    struct strlist programs;
};

struct repair {
    char *part;          /* of a sheet, or NULL */
    char *path;          /* among the submission's files */
    struct key mended;   /* the marker's file, in the store */
    struct key original; /* what it stands in for; see repairs.h */
    bool is_copy;        /* it is yet to be edited */
};

/* A mark, and the parts of it that are not the judgement's. */
struct mark {
    enum status status;
    bool has_score;
    tenths score;
    tenths by_hand, late_penalty, adjustment;
};

enum grading { GRADING_KEPT, GRADING_UNCHANGED, GRADING_JUDGED, GRADING_FAILED };
enum { GRADING_COUNT = GRADING_FAILED + 1 };

struct student {
    char *id, *name, *section; /* the last two may be NULL */
    struct strlist logins;
    struct strlist known_as; /* what aliases.csv calls them, or each of a team */
    struct member *members;  /* its rows in the gradebook: several, for a team */
    size_t member_count;
    char *file_name; /* see file_names.h */

    struct stored_submission *submissions; /* at least one; the list only grows */
    size_t submission_count;
    struct judged *judged; /* the earliest first; none until the student is first graded */
    size_t judged_count;
    char *error; /* why the latest grading failed, or NULL */

    char *extension; /* the student's own deadline, or NULL */
    struct adjustment adjustment;
    struct hand_mark *hand_marks;
    size_t hand_mark_count;
    struct repair *repairs;
    size_t repair_count;
    /* The names of the holds that were lifted, and the identity of the latest submission then. */
    struct strlist released;
    struct key released_work;

    /* As last published. */
    bool is_published;
    struct mark mark;
    struct judged counted;
    struct key shared_solution; /* the solution's text, if they and others handed that in */

    /* For this run only. */
    bool is_named;           /* by the paths that were scanned */
    bool has_void_extension; /* one from before the class's deadline, which may be mistyped */
    char *doubt;             /* why the mark may not be the right one for its row, or NULL */
    enum grading grading;
    /* The first of those who handed in the same text; NULL if no one else did. */
    const struct student *first_twin;
};

/* The paths of one run. Intake reads them together, so they are kept together. */
struct origin {
    size_t number;        /* from 1 */
    struct strlist paths; /* see remembered.h */
    char *student_depth;  /* as it was given with them, or NULL */
};

struct name_entry {
    char *key;
    struct student *student;
};

struct ledger {
    struct student **students; /* sorted by id */
    size_t count;
    struct name_entry *names; /* see ledger_index_names() */
    size_t name_count;
    char *folder_id;   /* see store_read_id(); it is not stored here */
    char *source_name; /* the first of the assignment's; NULL in a new folder */

    struct origin *origins;
    size_t origin_count;
    struct strlist option_names, option_values; /* see remembered.h */
    bool lacks_options;    /* so it is not known where the assignment is: format 1 kept none */
    struct key assignment; /* of the latest run */
    struct key solution;   /* solution_key() of that assignment */
    char *deadline;        /* that was in force, or NULL */
    struct rubric rubric;  /* the assignment's, with what markers added and changed */
    bool has_worksheet;    /* the ids of `members` are Moodle's */
    struct note *notes;
    size_t note_count;
    char *unlogged_changes; /* rows that changes.csv may still lack, or NULL */
};

/* What is stored of each. Those of the ledger leave out its students. */
extern const struct field ledger_fields[], student_fields[], stored_fields[], judged_fields[],
    hand_fields[], note_fields[];

/* A folder with no ledger gives an empty one. The caller releases `ledger` even on failure. */
int ledger_load(const char *dir, struct ledger *ledger, struct error *err);
int ledger_save(const char *dir, const struct ledger *ledger, struct error *err);
bool ledger_exists(const char *dir);
void ledger_release(struct ledger *ledger);

/* NULL if there is none. */
struct student *ledger_find(const struct ledger *ledger, const char *id);
/* The student whom a person or a spreadsheet means by an id, a login or a name, tried in that
 * order. It fails if there is none, or if two fit. */
struct student *ledger_find_named(const struct ledger *ledger, const char *typed,
                                  struct error *err);
/* Brings that search up to date with who was added, removed or renamed since the ledger was loaded.
 */
void ledger_index_names(struct ledger *ledger);
void ledger_drop_names(struct ledger *ledger);
/* Finds the student, or adds a new one. */
struct student *ledger_enter(struct ledger *ledger, const char *id);
/* Removes a student and frees it. */
void ledger_remove(struct ledger *ledger, size_t index);

/* NULL only for a student who has just been entered. */
struct stored_submission *student_latest(const struct student *student);
/* Known only from a gradebook: nothing was ever handed in. */
bool student_is_only_a_row(const struct student *student);
/* NULL if none came through an LMS. */
const struct stored_submission *student_latest_upload(const struct student *student);
/* The one that the staff last saw a mark for, or else the latest. */
const struct stored_submission *student_seen(const struct student *student);
/* What hand marks and adjustments are tied to: the `text` of the whole sheet or the submission. */
struct key student_text(const struct student *student, const struct judged *judged);
/* That of student_seen(). A sheet has none until it is graded, so this gives a placeholder, which
 * publish() replaces. */
struct key student_seen_text(const struct student *student);
/* The submission's details with the student's name, and no files. The caller releases it. */
struct submission student_submission(const struct student *student, size_t index);
/* Gives `submission` the LMS and the name of the student's latest upload to one, if there was any.
 * The LMS knows them by that, even where another submission counts, or one came by e-mail. */
void student_set_download(const struct student *student, struct submission *submission);
/* The path of a student's report within the folder. The caller frees it. */
char *student_feedback_name(const char *file_name);
bool student_is_repaired(const struct student *student, const struct judged *judged);

/* `text` is none unless the submission is READY. */
struct key submission_identity(const struct submission *details, struct key text);
bool came_together(const struct stored_submission *a, const struct stored_submission *b);

struct mark mark_of(const struct record *record);
/* The score, or the status if there is none. */
struct tenths_text mark_text(struct mark mark);

void hand_marks_release(struct hand_mark *marks, size_t count);
void notes_release(struct note *notes, size_t count);
void repairs_release(struct repair *repairs, size_t count);

#endif
