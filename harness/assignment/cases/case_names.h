/* What a file's name says about the part that it plays in a case. */
#ifndef ASSIGNMENT_CASES_CASE_NAMES_H
#define ASSIGNMENT_CASES_CASE_NAMES_H

#include "base/buf.h"

/* What a program is given comes first, then what is expected of it. */
enum case_part {
    CASE_NO_PART,
    CASE_STDIN,
    CASE_ARGUMENTS,
    CASE_GIVEN_FILES,
    CASE_COMMAND, /* see case_runs.h */
    CASE_STDOUT,
    CASE_STDERR,
    CASE_STATUS,
    CASE_EXPECTED_FILES,
};
enum { CASE_PART_COUNT = CASE_EXPECTED_FILES + 1 };

struct case_name {
    enum case_part part;
    size_t
        stem_len; /* how much of the name is left without its ending; 0: its folder is the case */
    /* Other files have such names too (notes.ref, old-output.txt), unlike x.in or input1.txt. */
    bool is_doubtful;
};

bool case_part_is_given(enum case_part part);
/* For a folder named "input", "expected" or the like; else CASE_NO_PART. */
enum case_part case_part_of_folder(const char *name);
/* `folder_part` is that of the nearest such folder above. */
struct case_name case_name_read(const char *name, bool is_folder, enum case_part folder_part);

bool case_name_is_c(const char *name);

/* The parts of a case are found by a key made from their paths, trying the closest likeness first.
 */
enum likeness {
    SAME_STEM,         /* x.in and x.out */
    BUT_FOR_FOLDERS,   /* input/x.in and output/x.out */
    BUT_FOR_PART_WORD, /* input1.in and output1.out */
    BUT_FOR_DASHES,    /* input1.txt and expected_output_1.txt */
};
enum { LIKENESS_COUNT = BUT_FOR_DASHES + 1 };

/* The caller frees it. */
char *case_key(const char *stem, enum likeness likeness);

#endif
