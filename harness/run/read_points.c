#include "run/read_points.h"

#include <string.h>

#include "run/runner/read_report.h"

/* A program could write anything in the report. */
void read_points_take(struct buf *report, struct output *output)
{
    struct read_report read;
    uint32_t printed = 0;

    for (size_t at = 0; at + sizeof read <= report->len; at += sizeof read) {
        memcpy(&read, report->data + at, sizeof read);
        output->has_more_reads = read.printed == READS_UNWATCHED;
        if (read.printed < printed || read.printed > output->text.len)
            continue;
        printed = read.printed;
        *APPEND(output->reads, output->read_count) =
            (struct read_point){printed, read.site, read.turn};
    }
    buf_set_len(report, 0);
}
