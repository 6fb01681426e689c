/* What can be told from the name that a student, or an instructor, gave a file or folder. */
#ifndef INTAKE_FILE_NAME_H
#define INTAKE_FILE_NAME_H

#include "base/buf.h"

/* From the likeliest to be the assignment's source, say "sum.c", to the least. */
enum file_role {
    ROLE_EXACT,    /* sum.c */
    ROLE_RENAMED,  /* sum-1.c, sum (1).c, SUM.C, sum.c.txt */
    ROLE_SIMILAR,  /* my_sum.c */
    ROLE_OTHER_C,  /* main.c */
    ROLE_TEXT,     /* sum.txt, sum.cpp, sum: a source only if it reads like one */
    ROLE_DOCUMENT, /* sum.pdf: handed in by mistake */
    ROLE_ARCHIVE,
    ROLE_NONE,
};

enum file_role file_role(const char *name, const char *source_name);
/* For ROLE_DOCUMENT: "a PDF document". */
const char *file_description(const char *name);
/* The name without any extension that file_role() knows. */
struct bytes file_stem(const char *name);

/* What a system or a tool left behind, such as __MACOSX. It is nobody's work. */
bool name_is_litter(const char *name);
/* It says nothing about whose the work is: "src", "lab4", "sum-final.c". */
bool name_is_generic(const char *name, const char *source_name);
/* "submissions", "class1", "Section 2". */
bool name_suggests_class(const char *name);
/* "old/sum.c", "backup2/sum.c". */
bool name_suggests_backup(const char *path);

#endif
