#include "sandbox/meter.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/buf.h"

/* Fields of /proc/PID/stat, counted from the one after the name. */
enum { STATE = 0, USER_TICKS = 11, SYSTEM_TICKS = 12, RESIDENT_PAGES = 21 };

struct proc_stat {
    char state;
    uint64_t numbers[RESIDENT_PAGES + 1];
};

static bool read_proc_stat(pid_t pid, struct proc_stat *found)
{
    char text[1024];

    snprintf(text, sizeof text, "/proc/%d/stat", (int)pid);
    int fd = open(text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t len = read(fd, text, sizeof text - 1);
    close(fd);
    text[len < 0 ? 0 : len] = '\0';

    const char *name_end = strrchr(text, ')');
    struct bytes rest = bytes_of(name_end ? name_end + 1 : ""), word;
    for (size_t field = 0; field <= RESIDENT_PAGES; field++) {
        if (!bytes_next_word(&rest, &word))
            return false;
        if (field == STATE)
            found->state = word.data[0];
        found->numbers[field] = strtoull(word.data, NULL, 10);
    }
    return true;
}

static bool read_clock(clockid_t clock, uint64_t *microseconds)
{
    struct timespec now;

    if (clock_gettime(clock, &now) < 0)
        return false;
    *microseconds = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
    return true;
}

void meter_sample(struct meter *meter, pid_t pid)
{
    const uint64_t longest_step_us = 4 * METER_TICK_MS * 1000;
    uint64_t before_us = meter->sampled_at_us, cpu_before_us = meter->cpu_us;
    struct proc_stat stat = {0};
    clockid_t clock;

    read_clock(CLOCK_MONOTONIC, &meter->sampled_at_us);
    uint64_t step_us = before_us ? meter->sampled_at_us - before_us : 0;
    if (step_us > longest_step_us)
        step_us = longest_step_us;
    meter->watched_us += step_us;

    bool has_stat = read_proc_stat(pid, &stat);
    bool has_clock = clock_getcpuclockid(pid, &clock) == 0 && read_clock(clock, &meter->cpu_us);
    if (has_stat && !has_clock)
        meter->cpu_us = (stat.numbers[USER_TICKS] + stat.numbers[SYSTEM_TICKS]) * 1000000 /
                        (uint64_t)sysconf(_SC_CLK_TCK);
    meter->resident_bytes = stat.numbers[RESIDENT_PAGES] * (uint64_t)sysconf(_SC_PAGESIZE);

    /* Where /proc hides the process, using no CPU is the only sign of sleep. */
    if (has_stat ? strchr("STt", stat.state) != NULL : has_clock && meter->cpu_us == cpu_before_us)
        meter->asleep_us += step_us;
}
