/* A unit test, as a case. It has arguments that pick the test and one
 * expected file, so the passes need not know it from any other case. */
#ifndef MODEL_UNIT_CASE_H
#define MODEL_UNIT_CASE_H

#include "model/case.h"

/* `name` is as the program lists it. The pointer lasts until the suite grows. */
struct test_case *unit_case_add(struct suite *suite, const char *name, const char *group);
bool is_unit_case(const struct test_case *test);
/* Sets the arguments that ask for one test. */
void unit_case_ask(struct input *input, const char *name);
/* For one run of this input, to free; NULL unless it asks for a test. */
char *unit_case_new_password(const struct input *input);
/* Afterwards the run's files say that the test passed only if they held `password`. */
void unit_case_verify(const char *password, struct output *actual);
/* All that the result file holds. */
struct bytes unit_case_said(const struct output *actual);
bool unit_case_passed(const struct output *actual);
/* NULL if the test passed; else its name and the framework's message, printable, for the caller to
 * free. */
char *unit_case_failure(const struct test_case *test, const struct output *actual);

#endif
