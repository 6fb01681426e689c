/* Whether a program printed the expected standard error. */
#ifndef ASSIGNMENT_COMPARE_SAME_ERRORS_H
#define ASSIGNMENT_COMPARE_SAME_ERRORS_H

#include "assignment/compare/same_text.h"

/* If it did not, `message` says how it differs. The caller frees it. */
bool wrong_errors(const struct text_rules *rules, const struct output *expected,
                  const struct output *actual, char **message);

#endif
