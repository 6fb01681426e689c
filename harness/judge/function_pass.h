/* The exercise's tests of the student's own functions. */
#ifndef JUDGE_FUNCTION_PASS_H
#define JUDGE_FUNCTION_PASS_H

#include "explain/evidence.h"

struct function_pass {
    const struct assignment *assignment;
    const struct program *program; /* the plain one */
    struct time_limits limits;

    struct function_result *results, *otherwise; /* for each function, under each reading */
    size_t count;
};

/* The caller has set the first three fields. It does nothing for an exercise with no such tests. */
int function_pass_run(struct function_pass *pass, struct error *err);
size_t function_pass_count_right(const struct function_pass *pass);
void function_pass_release(struct function_pass *pass);

#endif
