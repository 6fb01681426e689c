/* Folders, archives and LMS downloads become submissions. */
#ifndef INTAKE_INTAKE_H
#define INTAKE_INTAKE_H

#include "base/error.h"
#include "lms/lms_name.h"
#include "model/submission.h"

struct intake_options {
    const char *source_name;
    size_t source_limit;          /* bytes */
    const char *deadline;         /* as the user gave it, or NULL */
    const char *skip_dir;         /* the results folder, should it lie among the paths, or NULL */
    const struct strlist *roster; /* known ids, to settle ambiguous names, or NULL */
};

struct intake_entry {
    struct submission submission; /* its `source` is empty until intake_load() */
    enum lms lms;
    /* The file or folder at the top of the download that holds the chosen source, or else any of
     * the student's. The LMS wants its feedback under a name made from this one. */
    char *download_name;
    char *stored_at; /* a scratch file with the source, so that a large class is not in memory */
};

struct intake {
    struct intake_entry *entries; /* sorted by id; no two share one */
    size_t count;
    struct strlist notes; /* for the instructor: what was skipped that belongs to no student */
    char *scratch;
};

/* Finds every student below `paths`. One student's bad file is never an error: it makes their
 * submission MISSING or UNUSABLE. The caller releases `intake` even on failure. */
int intake_scan(const struct strlist *paths, const struct intake_options *options,
                struct intake *intake, struct error *err);
/* Fills the entry's `source` if it is READY. The caller may buf_release() it afterwards. */
int intake_load(struct intake_entry *entry, struct error *err);
/* Puts the entries back in order of id, after some were added with APPEND. */
void intake_sort(struct intake *intake);
void intake_release(struct intake *intake);

#endif
