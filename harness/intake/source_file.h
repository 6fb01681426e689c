/* One source file. This part of intake needs no archive library, so the students' build has it. */
#ifndef INTAKE_SOURCE_FILE_H
#define INTAKE_SOURCE_FILE_H

#include "base/error.h"
#include "model/submission.h"

/* Reads the file that `check` was given. It fails only if the file cannot be read; one that is
 * too large, is a link or a pipe, or is no C source, is UNUSABLE. The caller releases `submission`
 * even on failure. */
int source_file_read(const char *path, const char *source_name, size_t limit,
                     struct submission *submission, struct error *err);

/* `limit` counts a source as UTF-8 with LF line ends, so that how it was saved changes no mark.
 * This is how many bytes of a file are enough to tell whether it fits. */
size_t source_file_read_size(size_t limit);

/* Sets `state`, and `files` or `problem`, from the first source_file_read_size() bytes of the
 * file called `name`, and notes any conversion. */
void source_file_decode(struct submission *submission, const char *name, struct bytes raw,
                        size_t limit);

/* Makes the submission UNUSABLE because its file is `what`, such as "a link". */
void source_file_refuse(struct submission *submission, const char *name, const char *what);

/* A file name without ".c", ".C" or ".c.txt". */
struct bytes source_file_stem(const char *name);

#endif
