/* What the user chose about how a submission is judged. */
#ifndef JUDGE_OPTIONS_H
#define JUDGE_OPTIONS_H

#include <jansson.h>
#include <stdbool.h>

struct judge_options {
    bool isolate;           /* every case in a new process, under a new Valgrind */
    bool allow_unconfined;  /* go on where files cannot be protected */
    bool allow_no_valgrind; /* go on without it, to the status `incomplete` */
    bool status_only;  /* stop at the first fault: the status is right, the score and advice not */
    bool hint;         /* look for one small edit that mends a failing program */
    bool walk_through; /* fill the record's walkthrough from the first case */
    /* If not NULL, an array that gains what the student's page plays (diagnose/playback.h). */
    json_t *playbacks;
    /* How a finding's `command` starts, such as "cgrade check lab/sum.c", already quoted for a
     * shell. NULL gives "cgrade check" and the assignment's source name. */
    const char *check_command;
};

#endif
