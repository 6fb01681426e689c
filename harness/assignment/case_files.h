/* Cases kept as files. docs/assignments.md gives the layouts that are understood. */
#ifndef ASSIGNMENT_CASE_FILES_H
#define ASSIGNMENT_CASE_FILES_H

#include "base/error.h"
#include "model/case.h"

enum { MOST_CASE_BYTES = 16 * 1024 * 1024, MOST_SUITE_BYTES = 256 * 1024 * 1024 };

struct case_search {
    const char *dir;
    bool inputs_suffice; /* an input with no expected output is no error; it `lacks_expected` */
    bool verbatim;       /* no conversion of files saved on Windows */
    bool full_names;     /* keep in each name the folders below `dir` that all the cases share */
};

/* Adds every case below the folder, in order of name, each with its `path` and with no group.
 * Finding none is no error. Dot folders are passed over, as are those that case_pairs.h names. */
int case_files_read(const struct case_search *search, struct suite *suite, struct error *err);

/* What reading does unless `verbatim`: text saved on Windows becomes UTF-8 with LF line ends. */
void case_files_convert(struct test_case *test);

#endif
