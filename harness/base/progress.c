#include "base/progress.h"

#include <unistd.h>

#include "base/text.h"

#define WIPE_LINE "\r\033[K"

enum { BAR_WIDTH = 24, MOST_LINES = 100, MINUTE = 60 };

static void print_time_left(const struct progress *progress)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    double spent = (double)(now.tv_sec - progress->start.tv_sec) +
                   (double)(now.tv_nsec - progress->start.tv_nsec) / 1e9;
    double left = spent * (double)(progress->total - progress->done) / (double)progress->done;
    if (left < 1.5 * (double)MINUTE)
        fprintf(progress->out, ", about %d s left", (int)left + 1);
    else
        fprintf(progress->out, ", about %.0f min left", left / (double)MINUTE);
}

static void show(const struct progress *progress)
{
    if (progress->terminal) {
        fputs(WIPE_LINE "[", progress->out);
        for (size_t i = 0; i < BAR_WIDTH; i++)
            fputc(i < BAR_WIDTH * progress->done / progress->total ? '#' : '.', progress->out);
        fputs("] ", progress->out);
    }
    fprintf(progress->out, "graded %zu of %zu distinct submission%s", progress->done,
            progress->total, plural(progress->total));
    if (progress->done > 0 && progress->done < progress->total)
        print_time_left(progress);
    if (!progress->terminal)
        fputc('\n', progress->out);
    fflush(progress->out);
}

void progress_start(struct progress *progress, FILE *out, size_t total)
{
    *progress = (struct progress){.out = out, .terminal = isatty(fileno(out)), .total = total};
    clock_gettime(CLOCK_MONOTONIC, &progress->start);
    if (progress->terminal && total)
        show(progress);
}

void progress_step(struct progress *progress)
{
    size_t before = MOST_LINES * progress->done++ / progress->total;

    if (progress->terminal || MOST_LINES * progress->done / progress->total > before)
        show(progress);
}

void progress_end(struct progress *progress)
{
    if (progress->terminal && progress->total)
        fputs(WIPE_LINE, progress->out);
}
