/* Which LMS an export is from, and which of its columns is which. */
#ifndef LMS_GRADEBOOK_COLUMNS_H
#define LMS_GRADEBOOK_COLUMNS_H

#include "base/formats/json.h"
#include "lms/roster.h"

/* Error messages name these command-line options. All but `path` and `dir` may be NULL. */
struct gradebook_options {
    const char *path;        /* --gradebook FILE: the export */
    const char *column;      /* --column HEADER: the column to fill */
    const char *id_column;   /* --id-column HEADER: "ID" or "Identifier", translated */
    const char *name_column; /* --name-column HEADER: "Student" or "Full name", translated */
    const char *max_column;  /* --max-column HEADER: "Maximum Grade", translated */
    const char *groups;      /* --groups FILE: who is in which group */
    const char *title;       /* the assignment's; without --column, that of the column */
    const char *dir;         /* the results folder, which may be yet to be made */
    json_t *offered;         /* offered_parse() of the last run's gradebook_remember() */
    bool replace_grades;     /* --replace-grades */
};

/* Reads the export and finds its columns. The caller releases `sheet` even on failure. */
int gradebook_columns_read(const struct gradebook_options *options, struct sheet *sheet,
                           struct gradebook_columns *columns, struct error *err);

#endif
