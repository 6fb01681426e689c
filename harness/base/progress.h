/* How far grading has got: a bar on a terminal, and otherwise at most 100 plain lines. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdbool.h>
#include <stdio.h>
#include <time.h>

struct progress {
    FILE *out;
    bool terminal;
    size_t done, total;
    struct timespec start;
};

void progress_start(struct progress *progress, FILE *out, size_t total);
void progress_step(struct progress *progress);
/* Wipes the bar. */
void progress_end(struct progress *progress);

#endif
