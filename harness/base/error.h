/* Failures of ours or of the person running us. What a student's program does is never an error.
 *
 * A function that can fail returns -1 (or NULL) and fills its `struct error`. A message leads with
 * the problem and quotes its subject: "cannot read 'sum.in': Permission denied". */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/alloc.h"
#include "base/exit_status.h"

struct error {
    enum exit_status status;
    char message[1024];
};

/* Each yields -1. Their arguments may include `err->message`, to add context to it. */
#define fail_input(err, ...) (error_set((err), EXIT_BAD_INPUT, 0, __VA_ARGS__), -1)
#define fail_grader(err, ...) (error_set((err), EXIT_GRADER_FAILED, 0, __VA_ARGS__), -1)
/* These two end the message with the text of errno, and the cure where one is known. */
#define fail_input_errno(err, ...) (error_set((err), EXIT_BAD_INPUT, 1, __VA_ARGS__), -1)
#define fail_grader_errno(err, ...) (error_set((err), EXIT_GRADER_FAILED, 1, __VA_ARGS__), -1)

void error_set(struct error *err, enum exit_status status, int with_errno, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Prints the message on stderr, made safe for a terminal, and returns the exit status. */
int error_print(const struct error *err);

#endif
