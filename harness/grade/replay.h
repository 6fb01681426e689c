/* `cgrade replay`: judging one student again, from nothing but the results folder. */
#ifndef GRADE_REPLAY_H
#define GRADE_REPLAY_H

#include "examine/examiner.h"
#include "report/report.h"

struct replay_request {
    const char *dir;
    const char *student;   /* an id, a login or a name */
    const char *case_name; /* NULL for the whole suite */
    const struct exercise *built_in;
    struct judge_options judge;
};

struct replay {
    struct assignment assignment; /* as it was stored */
    struct record stored, record; /* then and now, with nothing withheld */
    const struct test_case *test; /* the one case that was asked for, or NULL */
    bool had_hidden_cases;
};

/* It changes nothing in the folder. The caller releases `replay` even on failure. */
int replay_run(const struct replay_request *request, struct replay *replay, struct error *err);
/* What was replayed, the student's report, and how it compares with the stored result. */
void replay_write(const struct replay *replay, const struct report_style *style, struct buf *out);
void replay_release(struct replay *replay);

#endif
