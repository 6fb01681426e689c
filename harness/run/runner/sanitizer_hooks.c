/* The sanitizers' reports go to a descriptor of their own, so that nothing that the program
 * prints can pass for one. */
#include "run/runner/runner.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include "run/runner/probe.h"

#pragma weak _Unwind_Backtrace
#pragma weak _Unwind_GetIP

void __asan_set_error_report_callback(void (*callback)(const char *)) __attribute__((weak));
void __ubsan_get_current_report_data(const char **check, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address)
    __attribute__((weak));
void __ubsan_on_report(void);

bool cgrade_is_muted;
static int report_fd = -1;

static void report(const char *text)
{
    if (!cgrade_is_muted)
        syscall(SYS_write, report_fd, text, strlen(text));
}

void cgrade_report(const char *text)
{
    static struct probe_details details = {.reason = PAUSE_FAULT};

    details.at_end = feof_unlocked(stdin) != 0;
    report(text);
    cgrade_probe_pause(&details);
}

/* In ASan's form. The line that UBSan names may be the instructor's, and not the student's. */
static _Unwind_Reason_Code report_frame(struct _Unwind_Context *context, void *frames_left)
{
    char text[40];

    snprintf(text, sizeof text, "# %#lx\n", (unsigned long)_Unwind_GetIP(context) - 1);
    report(text);
    return --*(int *)frames_left ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void __ubsan_on_report(void)
{
    const char *check, *message, *file;
    unsigned line, column;
    char *address, text[512];

    __ubsan_get_current_report_data(&check, &message, &file, &line, &column, &address);
    snprintf(text, sizeof text, "\n" UBSAN_REPORT_TAG "\t%s\t%s\t%u\t%u\t%s\n", check, file, line,
             column, message);
    report(text);
    if (_Unwind_Backtrace)
        _Unwind_Backtrace(report_frame, &(int){PROBE_MOST_FRAMES});
    cgrade_report("\n");
}

bool cgrade_hook_sanitizers(void)
{
    if (!__asan_set_error_report_callback)
        return false;
    if (!cgrade_setup.spare_bytes)
        report_fd = fcntl(REPORT_FD, F_DUPFD, FIRST_PRIVATE_FD);
    __asan_set_error_report_callback(cgrade_report);
    return true;
}
