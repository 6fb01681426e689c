/* The smallest input on which a program still fails in the same way. */
#ifndef DIAGNOSE_SHRINK_H
#define DIAGNOSE_SHRINK_H

#include "judge/memory_pass.h"

/* Fills an empty `example` from a case that failed the plain pass. If the exercise
 * cannot shrink, or nothing smaller fails again in a fresh process, it holds the case itself. */
int shrink_case(const struct plain_pass *pass, size_t index, const char *mistake,
                struct example *example, struct error *err);
/* Gives the example of a fault the smallest input on which that is found to show: a
 * shrunk one, or else another case of the suite. */
int shrink_fault(const struct memory_pass *found_by, struct example *example, struct error *err);
/* This goes by whether the filling of unset variables changes what the program does, which is
 * quicker to see than a report of Valgrind. Valgrind has yet to confirm the result. */
int shrink_unset_value(const struct plain_pass *pass, const struct program *zeroed,
                       const struct program *patterned, struct example *example, struct error *err);

/* Whether the output is an example of that mistake of the exercise's. With NULL, any is. */
bool shows_mistake(const struct assignment *assignment, const char *mistake,
                   const struct test_case *test, struct bytes output);
bool can_shrink_inputs(const struct assignment *assignment);
/* The bytes of its input, arguments and files. */
size_t case_size(const struct test_case *test);

#endif
