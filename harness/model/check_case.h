/* A test of the instructor's Check program, as a case. It has arguments that pick the test and one
 * expected file, so the passes need not know it from any other case. */
#ifndef MODEL_CHECK_CASE_H
#define MODEL_CHECK_CASE_H

#include "model/case.h"

/* `name` is as the program lists it. The pointer lasts until the suite grows. */
struct test_case *check_case_add(struct suite *suite, const char *name, const char *group);
bool is_check_case(const struct test_case *test);
/* Sets the arguments that ask for one test. */
void check_case_ask(struct input *input, const char *name);
/* For one run of this input, to free; NULL unless it asks for a test. */
char *check_case_new_password(const struct input *input);
/* Afterwards the run's files say that the test passed only if they held `password`. */
void check_case_verify(const char *password, struct output *actual);
bool check_case_passed(const struct output *actual);
/* NULL if the test passed; else its name and Check's message, printable, for the caller to free. */
char *check_case_failure(const struct test_case *test, const struct output *actual);

#endif
