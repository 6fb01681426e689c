/* What one student handed in, ready to be judged. */
#ifndef MODEL_SUBMISSION_H
#define MODEL_SUBMISSION_H

#include "base/formats/fields.h"
#include "model/files.h"

enum submission_state {
    SUBMISSION_READY,
    SUBMISSION_MISSING,  /* there is no source: status `missing`, and no score */
    SUBMISSION_UNUSABLE, /* a PDF, a link, too large ...: status `compile-error`, and 0 */
};

#define PART_IS_MISSING "No file was found for this part."

enum lms { LMS_NONE, LMS_CANVAS, LMS_MOODLE, LMS_BLACKBOARD, LMS_BRIGHTSPACE };

/* What the name of a source, or of its folder, says of the exercise. alee.c says nothing. */
enum naming { NAMED_NEITHER, NAMED_FOR_IT, NAMED_OTHERWISE };

/* When one of several versions of a student's work may count. */
enum claim {
    CLAIM_ALWAYS,
    CLAIM_IF_MOSTLY_RIGHT, /* a program of another name, beside one that is named as was asked */
    CLAIM_NEVER,           /* it is graded only to see whether better work was passed over */
};

/* Strings are owned, and raw: they may hold any byte but NUL. All but `id` may be NULL. */
struct submission {
    char *id, *name;
    struct strlist known_as; /* the gradebook's rows that the staff say it is for */
    char *part;              /* the part of a sheet that it is for */
    enum submission_state state;
    char *problem;      /* unless READY: why, in words for the student */
    char *path;         /* its first C file as the user would name it, through any archives */
    struct files files; /* under the names that the assignment asks for */
    char *stored_at;    /* where `files` wait for intake_load(), so that a class is not in memory */
    struct strlist notes; /* each choice and conversion that was made, as a sentence */
    bool several_files;   /* other files could have been meant */
    enum naming naming;
    struct strlist read_from,
        read_as; /* as `path`, for each of `files`; and its name among those */
    enum claim claim;
    char *unread; /* why there may be more of their work than was read */
    char *doubt;  /* why it may not be what this student handed in on time */

    enum lms lms;
    /* The file or folder at the top of the download that holds the source, or else any of the
     * student's. The LMS wants its feedback under a name made from this one. */
    char *download_name;
    bool draft, locked; /* as the gradebook has it */

    char *submitted_at; /* ISO 8601, with no zone if the LMS gave none */
    bool late;
    long late_seconds; /* by the LMS's own count; 0 if it gives none */
    char *due_at;      /* the LMS's deadline for this student, if it is not the class's */
    char *commit;      /* if it was taken from a repository's history */

    struct submission *rivals; /* all else that came with it, each part's likeliest first */
    size_t rival_count;
    struct submission *earlier; /* the same student's, oldest first; they have only rivals */
    size_t earlier_count;
};
/* What a ledger keeps of it. */
extern const struct field submission_fields[];

/* The bytes of its first C file; empty if it has none. */
struct bytes submission_source(const struct submission *submission);
/* Of two versions that earn nothing, whether the first is likelier to be the work that was meant.
 */
bool version_seems_meant(const struct files *one, const struct files *other);
/* A deep copy, of only what is stored: no files, rivals or earlier ones. */
struct submission submission_copy(const struct submission *submission);
/* Itself for 0, then each rival, and then NULL. */
struct submission *submission_version(const struct submission *submission, size_t index);
/* The version that has the same part and files as `other`, or NULL. */
struct submission *submission_find_version(const struct submission *submission,
                                           const struct submission *other);
void submission_release(struct submission *submission);

/* A class. `{0}` is empty. */
struct submissions {
    struct submission *items; /* sorted by id; no two share one */
    size_t count;
    struct strlist notes;  /* for the instructor: what was skipped, and who was taken for whom */
    struct strlist doubts; /* where a mark may have gone to the wrong student, and the cure */
    char *scratch;         /* holds every `stored_at` */
};

/* Puts them back in order of id, after some were added with APPEND. */
void submissions_sort(struct submissions *class);
/* NULL if there is none. */
struct submission *submissions_find(const struct submissions *class, const char *id);
void submissions_release(struct submissions *class);

#endif
