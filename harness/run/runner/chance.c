/* Stand-ins for the sources of chance other than clocks (see stand_ins.c). Each gives every case
 * the same values, so that a program has one mark. */
#include "base/rng.h"
#include "run/runner/runner.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

pid_t cgrade_getpid(void);
pid_t cgrade_gettid(void) __attribute__((alias("cgrade_getpid")));
pid_t cgrade_getpgrp(void) __attribute__((alias("cgrade_getpid")));
pid_t cgrade_getppid(void);
void cgrade_arc4random_buf(void *out, size_t size);
uint32_t cgrade_arc4random(void);
uint32_t cgrade_arc4random_uniform(uint32_t bound);
ssize_t cgrade_getrandom(void *out, size_t size, unsigned flags);
int cgrade_getentropy(void *out, size_t size);

static struct rng rng;
static bool has_opened_device;

void cgrade_reset_chance(void)
{
    rng = (struct rng){0};
    has_opened_device = false;
}

pid_t cgrade_getpid(void)
{
    return FIXED_PID;
}

pid_t cgrade_getppid(void)
{
    return FIXED_PID - 1;
}

void cgrade_arc4random_buf(void *out, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = rng_next(&rng);

        memcpy((char *)out + at, &word, size - at < sizeof word ? size - at : sizeof word);
    }
}

uint32_t cgrade_arc4random(void)
{
    return (uint32_t)rng_next(&rng);
}

uint32_t cgrade_arc4random_uniform(uint32_t bound)
{
    return bound ? (uint32_t)(rng_next(&rng) % bound) : 0;
}

ssize_t cgrade_getrandom(void *out, size_t size, unsigned flags)
{
    (void)flags;
    cgrade_arc4random_buf(out, size);
    return (ssize_t)size;
}

int cgrade_getentropy(void *out, size_t size)
{
    cgrade_arc4random_buf(out, size);
    return 0;
}

static bool names_device(const char *path)
{
    return strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0;
}

static ssize_t read_device(void *unused, char *out, size_t size)
{
    (void)unused;
    return cgrade_getrandom(out, size, 0);
}

FILE *cgrade_fix_stream(FILE *opened, const char *path)
{
    if (!opened || !names_device(path))
        return opened;
    fclose(opened);
    return fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_device});
}

int cgrade_fix_descriptor(int opened, const char *path)
{
    has_opened_device |= opened >= 0 && names_device(path);
    return opened;
}

static bool is_device(int fd)
{
    struct stat info;

    /* Linux gives them these numbers everywhere. */
    return fstat(fd, &info) == 0 && S_ISCHR(info.st_mode) &&
           (info.st_rdev == makedev(1, 8) || info.st_rdev == makedev(1, 9));
}

ssize_t cgrade_read_fixed(int fd, void *out, size_t size)
{
    ssize_t got = read(fd, out, size);

    if (got > 0 && has_opened_device && is_device(fd))
        cgrade_arc4random_buf(out, (size_t)got);
    return got;
}
