/* The instructor's program that judges stdout. It is trusted, so it is not confined.
 *
 * Each run has a new folder that holds only the assignment's `checker_files`, so that it does the
 * same from a package or a results folder as it does at home. */
#ifndef ASSIGNMENT_COMPARE_CHECKER_H
#define ASSIGNMENT_COMPARE_CHECKER_H

#include "assignment/assignment.h"

/* `printed` stands in for the text of `actual`. `message` is NULL if the checker passes it, and
 * otherwise printable, for the caller to free. A checker that gives no verdict is the grader's
 * failure. Threads and forked workers may call it, once scratch_start() has been called. */
int checker_run(const struct assignment *assignment, const struct test_case *test,
                const struct output *actual, struct bytes printed, char **message,
                struct error *err);

#endif
