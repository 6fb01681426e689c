/* What source/missing_results.c makes a sanitized program call. */
#include <stdio.h>

#include "run/runner/runner.h"

void cgrade_note_ending(const unsigned *line);
unsigned cgrade_last_ending(void);
void cgrade_check_result(const char *function, const char *file, unsigned line);

/* Where the last watched function ended with no result; 0 if it returned one. */
static unsigned ended_at;

void cgrade_note_ending(const unsigned *line)
{
    ended_at = line ? *line : 0;
}

unsigned cgrade_last_ending(void)
{
    return ended_at;
}

/* With no `line`, the use is not in the student's files. */
void cgrade_check_result(const char *function, const char *file, unsigned line)
{
    char text[1024];

    if (!ended_at)
        return;
    snprintf(text, sizeof text,
             "\n" UBSAN_REPORT_TAG "\tmissing-result\t%s\t%u\t0\t`%.50s` ended at line %u without "
             "returning a value, and its result is used%s\n",
             file, line ? line : ended_at, function, ended_at, line ? " here" : "");
    cgrade_report(text);
    /* The result is another here than in the plain program, so what would follow shows nothing. */
    cgrade__exit(0);
}
