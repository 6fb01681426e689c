/* One source file. This part of intake needs no archive library, so the students' build has it. */
#ifndef INTAKE_SOURCE_FILE_H
#define INTAKE_SOURCE_FILE_H

#include "base/error.h"
#include "model/submission.h"

/* Reads the file that `check` was given. It fails only if the file cannot be read; one that is
 * too large, or is no C source, is UNUSABLE. The caller releases `submission` even on failure. */
int source_file_read(const char *path, size_t limit, struct submission *submission,
                     struct error *err);

#endif
