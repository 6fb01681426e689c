/* What can be told from the name that a student, or an instructor, gave a file or folder. */
#ifndef INTAKE_FILE_NAME_H
#define INTAKE_FILE_NAME_H

#include "base/buf.h"

/* From the likeliest to be a file that is asked for, say "ex2.c", to the least. */
enum file_role {
    ROLE_EXACT,          /* ex2.c, or a name that fits a pattern */
    ROLE_RENAMED,        /* ex2-1.c, ex2 (1).c, EX2.C, ex2.c.txt */
    ROLE_SIMILAR,        /* my_ex2.c */
    ROLE_OTHER_C,        /* helpers.c */
    ROLE_TEXT,           /* ex2.txt, ex2.cpp, ex2: a source only if it reads like one */
    ROLE_OTHER_EXERCISE, /* ex3.c */
    ROLE_DOCUMENT,       /* ex2.pdf: handed in by mistake */
    ROLE_HEADER,
    ROLE_SUPPLIED, /* a copy of one of the instructor's files */
    ROLE_ARCHIVE,
    ROLE_NONE,
};

/* As far as that tells: OTHER_C, TEXT, DOCUMENT, HEADER, ARCHIVE or NONE. */
enum file_role file_role_by_ending(const char *name);
/* It is `original`, or what an editor, a browser or an LMS made of that name. */
bool file_is_copy_of(const char *name, const char *original);
/* A name that a compiler or a shell could take for something else fits no pattern. */
bool file_fits_pattern(const char *name, const char *pattern);
/* For ROLE_DOCUMENT: "a PDF document". */
const char *file_description(const char *name);
/* The name without any extension that is known here. */
struct bytes file_stem(const char *name);

/* The folder of `path`, as seen from the folder of `file`: "a/inc" for "a/src/x.c" and
 * "../inc/x.h". It reads no disk. The caller frees it. */
char *folder_from(const char *file, const char *path);
/* How many steps up and down lead from the folder of one file to that of the other. */
size_t folders_apart(const char *one, const char *other);

/* A system or a tool left it behind, like __MACOSX. It is nobody's work. */
bool name_is_ignored(const char *name);
/* It has `stem` in it, as "add_final" has "add". */
bool name_mentions(struct bytes text, struct bytes stem);
/* More strictly: "lab3ex1.c" has "ex1", and "ex10.c" and "hex1.c" have not. */
bool name_has_word(struct bytes text, struct bytes word);

/* They are the same but for numbers of one or two digits: "v1" and "v10". */
bool names_differ_in_number(struct bytes a, struct bytes b);
/* It holds a date such as 2026-03-02. */
bool name_has_date(const char *name);

#endif
