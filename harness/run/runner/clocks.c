/* Stand-ins for the calls that tell the time or let it pass (see stand_ins.c).
 *
 * Each case has a clock of its own, which starts at one fixed moment and moves only when it is read
 * or the program sleeps. So no seed or printed time can change a mark, and a sleep is free. */
#include "run/runner/runner.h"

#include <errno.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

time_t cgrade_time(time_t *out);
clock_t cgrade_clock(void);
int cgrade_gettimeofday(struct timeval *out, struct timezone *zone);
int cgrade_clock_gettime(clockid_t clock, struct timespec *out);
int cgrade_timespec_get(struct timespec *out, int base);
int cgrade_ftime(struct timeb *out);
clock_t cgrade_times(struct tms *out);
int cgrade_getrusage(int who, struct rusage *out);
unsigned cgrade_sleep(unsigned seconds);
int cgrade_usleep(useconds_t microseconds);
int cgrade_nanosleep(const struct timespec *wanted, struct timespec *left);
int cgrade_thrd_sleep(const struct timespec *wanted, struct timespec *left)
    __attribute__((alias("cgrade_nanosleep")));
int cgrade_clock_nanosleep(clockid_t clock, int flags, const struct timespec *wanted,
                           struct timespec *left);
int cgrade_select(int count, fd_set *reads, fd_set *writes, fd_set *errors,
                  struct timeval *timeout);
int cgrade_poll(struct pollfd *fds, nfds_t count, int timeout_ms);
unsigned cgrade_alarm(unsigned seconds);
int cgrade_pause(void);

enum {
    SECOND = 1000000, /* all times here are in microseconds */
    TICK = SECOND / 100,
    FIRST_SECOND = 1700000000,
    /* A reading takes about as long as a real one. After this many, the program is surely waiting
     * for the clock, which then hurries. */
    UNHURRIED_READINGS = 1000000,
    HURRIED_STEP = 1000,
    /* A real sleep takes 50 microseconds at the least, so nobody would sit through these. */
    MOST_SLEEPS = 5000000,
};

static struct {
    int64_t worked, slept, alarm_at;
    unsigned readings, sleeps;
} now;

void cgrade_reset_clock(void)
{
    now = (__typeof__(now)){0};
}

static int64_t elapsed(void)
{
    return now.worked + now.slept;
}

static void ring_alarm(void)
{
    now.alarm_at = 0;
    /* Unless the real one has rung already. */
    if (alarm(0))
        raise(SIGALRM);
}

static int64_t read_clock(clockid_t clock)
{
    now.readings += now.readings < UNHURRIED_READINGS;
    now.worked += now.readings < UNHURRIED_READINGS ? 1 : HURRIED_STEP;
    if (now.alarm_at && elapsed() >= now.alarm_at)
        ring_alarm();
    if (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)
        return now.worked;
    return (int64_t)FIRST_SECOND * SECOND + elapsed();
}

static struct timeval as_timeval(int64_t time)
{
    return (struct timeval){time / SECOND, time % SECOND};
}

static struct timespec as_timespec(int64_t time)
{
    return (struct timespec){time / SECOND, time % SECOND * 1000};
}

time_t cgrade_time(time_t *out)
{
    time_t seconds = read_clock(CLOCK_REALTIME) / SECOND;

    if (out)
        *out = seconds;
    return seconds;
}

clock_t cgrade_clock(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

int cgrade_gettimeofday(struct timeval *out, struct timezone *zone)
{
    if (out)
        *out = as_timeval(read_clock(CLOCK_REALTIME));
    if (zone)
        *zone = (struct timezone){0};
    return 0;
}

int cgrade_clock_gettime(clockid_t clock, struct timespec *out)
{
    *out = as_timespec(read_clock(clock));
    return 0;
}

int cgrade_timespec_get(struct timespec *out, int base)
{
    *out = as_timespec(read_clock(CLOCK_REALTIME));
    return base;
}

int cgrade_ftime(struct timeb *out)
{
    int64_t time = read_clock(CLOCK_REALTIME);

    *out = (struct timeb){.time = time / SECOND, .millitm = (unsigned short)(time % SECOND / 1000)};
    return 0;
}

clock_t cgrade_times(struct tms *out)
{
    if (out)
        *out = (struct tms){.tms_utime = cgrade_clock() / TICK};
    return read_clock(CLOCK_REALTIME) / TICK;
}

int cgrade_getrusage(int who, struct rusage *out)
{
    if (getrusage(who, out) < 0)
        return -1;
    out->ru_utime = as_timeval(cgrade_clock());
    out->ru_stime = as_timeval(0);
    return 0;
}

static int fail_with(int code)
{
    errno = code;
    return -1;
}

/* Returns how much of the time was left when an alarm rang, or 0. */
static int64_t skip(int64_t length)
{
    const int64_t end_of_time = INT64_MAX / 2;
    int64_t left = now.alarm_at ? elapsed() + length - now.alarm_at : -1;

    for (now.sleeps++; now.sleeps > MOST_SLEEPS; pause())
        /* Under a memory tool it waits, so that the harness can ask where it is. */
        if (cgrade_tool == TOOL_NONE)
            cgrade_end_with(SIGNAL_WALL_LIMIT);
    if (now.slept < end_of_time)
        now.slept += left > 0 ? length - left : length;
    if (left >= 0)
        ring_alarm();
    return left > 0 ? left : 0;
}

static int64_t length_of(time_t seconds, long microseconds)
{
    const time_t longest = UINT32_MAX;

    return (seconds < longest ? seconds : longest) * SECOND + microseconds;
}

unsigned cgrade_sleep(unsigned seconds)
{
    return (unsigned)(skip(length_of(seconds, 0)) / SECOND);
}

int cgrade_usleep(useconds_t microseconds)
{
    return skip(microseconds) ? fail_with(EINTR) : 0;
}

int cgrade_clock_nanosleep(clockid_t clock, int flags, const struct timespec *wanted,
                           struct timespec *left)
{
    if (wanted->tv_sec < 0 || wanted->tv_nsec < 0 || wanted->tv_nsec / 1000 >= SECOND)
        return EINVAL;

    int64_t length = length_of(wanted->tv_sec, (wanted->tv_nsec + 999) / 1000) -
                     (flags & TIMER_ABSTIME ? read_clock(clock) : 0);
    int64_t rest = skip(length > 0 ? length : 0);
    if (rest && left)
        *left = as_timespec(rest);
    return rest ? EINTR : 0;
}

int cgrade_nanosleep(const struct timespec *wanted, struct timespec *left)
{
    int code = cgrade_clock_nanosleep(CLOCK_REALTIME, 0, wanted, left);

    return code ? fail_with(code) : 0;
}

/* The program is alone, so what is not ready now never will be. */
int cgrade_select(int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *timeout)
{
    int ready = select(count, reads, writes, errors, timeout ? &(struct timeval){0} : NULL);

    if (ready != 0 || !timeout || timeout->tv_sec < 0 || timeout->tv_usec < 0)
        return ready;
    return skip(length_of(timeout->tv_sec, timeout->tv_usec % INT32_MAX)) ? fail_with(EINTR) : 0;
}

int cgrade_poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    int ready = poll(fds, count, timeout_ms < 0 ? timeout_ms : 0);

    if (ready != 0 || timeout_ms <= 0)
        return ready;
    return skip((int64_t)timeout_ms * 1000) ? fail_with(EINTR) : 0;
}

/* The real alarm is for a program that neither sleeps nor reads the clock meanwhile. */
unsigned cgrade_alarm(unsigned seconds)
{
    bool was_set = alarm(seconds) && now.alarm_at;
    int64_t left = was_set ? now.alarm_at - elapsed() : 0;

    now.alarm_at = seconds ? elapsed() + length_of(seconds, 0) : 0;
    return (unsigned)((left + SECOND - 1) / SECOND);
}

int cgrade_pause(void)
{
    if (!now.alarm_at)
        return pause();
    skip(now.alarm_at - elapsed());
    return fail_with(EINTR);
}
