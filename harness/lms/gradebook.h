/* A Canvas gradebook export or a Moodle grading worksheet: the roster, and where marks go back.
 *
 * Call, in this order: gradebook_load(), before any grading; intake_scan() with gradebook_ids() as
 * its roster; gradebook_enrol(); gradebook_fill() for each student; gradebook_write(). */
#ifndef LMS_GRADEBOOK_H
#define LMS_GRADEBOOK_H

#include "model/record.h"

/* Error messages name these command-line options. All but `path` may be NULL. */
struct gradebook_options {
    const char *path;        /* --gradebook FILE: the export */
    const char *column;      /* --column HEADER: the column to fill */
    const char *id_column;   /* --id-column HEADER: "ID" or "Identifier", translated */
    const char *name_column; /* --name-column HEADER: "Student" or "Full name", translated */
    const char *max_column;  /* --max-column HEADER: "Maximum Grade", translated */
    const char *groups;      /* --groups FILE: who is in which group */
    const char *source_name; /* the assignment's; without --column, a header that has its stem */
};

struct gradebook;

/* Reads the export and settles the column and its maximum. NULL on failure. */
struct gradebook *gradebook_load(const struct gradebook_options *options, struct error *err);
/* NULL is fine. */
void gradebook_free(struct gradebook *book);

/* Every id and login in the export. */
const struct strlist *gradebook_ids(const struct gradebook *book);

/* Matches the submissions to rows, gives them the rows' names, and adds a MISSING entry for each
 * row that is left, keeping `intake` sorted. A submission with no row gets a line in
 * `class->notes`. It fails if no submission has a row, which means the wrong export. */
int gradebook_enrol(struct gradebook *book, struct submissions *class, struct error *err);

/* After that: adds the logins of the student, or of the group's members, with this id, and sets
 * `*section` to theirs, for the caller to free, or to NULL. */
void gradebook_describe(const struct gradebook *book, const char *id, struct strlist *logins,
                        char **section);

/* Takes the mark from the final record of `entry`. One with no score leaves its cell alone. */
void gradebook_fill(struct gradebook *book, const char *id, const struct record *record);

/* Writes DIR/gradebook.csv: the export, byte for byte, but for the filled cells. `notes` gets
 * sentences for the instructor, the first saying what was written; they are not yet printable. */
int gradebook_write(const struct gradebook *book, const char *dir, struct strlist *notes,
                    struct error *err);
/* Removes every DIR/marks-*.csv, which could otherwise be uploaded with old marks. */
int gradebook_remove_uploads(const char *dir, struct error *err);

#endif
