#include "sandbox/tool.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "sandbox/memory_file.h"
#include "sandbox/meter.h"
#include "sandbox/spawn.h"

/* CPU time is the limit. This only ends a tool that is blocked, however busy the machine. */
enum { WALL_SECONDS_PER_CPU_SECOND = 20, STACK_MB = 8, SPARE_STACK_MB = 56 };

static bool ends_in_time(const struct process *process, unsigned cpu_seconds)
{
    struct pollfd ended = {.fd = process->exit_fd, .events = POLLIN};
    struct meter meter = {0};

    while (!process_has_ended(process)) {
        if (poll(&ended, 1, METER_TICK_MS) == 0)
            meter_sample(&meter, process->pid);
        if (meter.watched_us / 1000000 >= (uint64_t)cpu_seconds * WALL_SECONDS_PER_CPU_SECOND)
            return false;
    }
    return true;
}

static void describe_silent_failure(int status, struct tool_result *result)
{
    if (result->timed_out)
        buf_add_string(&result->messages, "it ran out of time");
    else if (WIFSIGNALED(status))
        buf_printf(&result->messages, "it was killed: %s", strsignal(WTERMSIG(status)));
    else
        buf_printf(&result->messages, "it ended with status %d", WEXITSTATUS(status));
    buf_add_string(&result->messages, ", having printed nothing\n");
}

int tool_run(const struct workspace *workspace, const struct strlist *argv, unsigned cpu_seconds,
             struct tool_result *result, struct error *err)
{
    return tool_run_within(workspace, argv, cpu_seconds, TOOL_MEMORY_MB, result, err);
}

int tool_run_within(const struct workspace *workspace, const struct strlist *argv,
                    unsigned cpu_seconds, unsigned memory_mb, struct tool_result *result,
                    struct error *err)
{
    const char *tool = argv->items[0];
    char *path = xasprintf("PATH=%.*s:/usr/bin:/bin", (int)(path_base(tool) - tool), tool);
    char *environment[] = {path, "LC_ALL=C", "TMPDIR=.", "CCACHE_DISABLE=1", NULL};
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC), output = memory_file_create();
    struct spawn_spec spec = {.sandbox = workspace->sandbox,
                              .role = ROLE_TOOL,
                              .may_fork = true,
                              .argv = argv->items,
                              .environment = environment,
                              .dir = workspace->build_dir,
                              .fds = {input, output, output},
                              .fd_count = 3,
                              .cpu_seconds = cpu_seconds,
                              .file_bytes = TOOL_FILE_MB << 20,
                              .stack_bytes = STACK_MB << 20,
                              .spare_stack_bytes = SPARE_STACK_MB << 20,
                              .data_bytes = (rlim_t)memory_mb << 20};
    struct process process;
    int outcome = input < 0 || output < 0 ? fail_grader_errno(err, "cannot open a file")
                                          : spawn(&spec, &process, err);

    if (outcome == 0) {
        bool in_time = ends_in_time(&process, cpu_seconds);
        struct process_end end = process_finish(&process);

        result->succeeded = in_time && end.status == 0;
        /* The kernel's limit and its accounts can differ by a few ticks. */
        result->timed_out = !result->succeeded && (!in_time || end.cpu_us / 900000 >= cpu_seconds);
        if (memory_file_take(output, TOOL_MESSAGES_KB << 10, &result->messages) < 0)
            outcome = fail_grader_errno(err, "cannot read what '%s' printed", tool);
        else if (!result->succeeded && bytes_trim(buf_bytes(&result->messages)).len == 0)
            describe_silent_failure(end.status, result);
    }
    if (input >= 0)
        close(input);
    if (output >= 0)
        close(output);
    free(path);
    return outcome;
}

int fail_quoting_tool(struct bytes said, struct error *err)
{
    enum { LONGEST_QUOTE = 600 };
    char *quote = text_printable(bytes_trim(bytes_slice(said, 0, LONGEST_QUOTE)));

    if (*quote)
        (void)fail_grader(err, "%s. It said: %s", err->message, quote);
    free(quote);
    return -1;
}
