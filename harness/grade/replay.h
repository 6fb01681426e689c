/* `cgrade replay`: judging one student again, from nothing but the results folder. */
#ifndef GRADE_REPLAY_H
#define GRADE_REPLAY_H

#include "grade/store/results.h"
#include "judge/options.h"

struct replay_request {
    const char *student;        /* an id, a login or a name */
    const char *case_name;      /* NULL for the whole suite */
    struct judge_options judge; /* with `playbacks`, it prints the student's page */
    bool as_json;
};

/* Prints what was replayed, the student's report, and how it compares with the stored result; or
 * just the record. It changes nothing in the folder. Returns the exit status, or -1. */
int replay_run(struct results *results, const struct replay_request *request, struct error *err);

#endif
