/* What reads.c writes to the harness when a program reads its input. */
#ifndef RUN_RUNNER_READ_REPORT_H
#define RUN_RUNNER_READ_REPORT_H

#include <stdint.h>

/* As `printed`, in a last report. */
#define READS_UNWATCHED UINT32_MAX

struct read_report {
    uint32_t printed, site, turn; /* as in struct read_point */
};

#endif
