/* Stand-ins for the calls that read input (see stand_ins.c). Each tells the harness how much had
 * been printed by then, and where the call is, which is how a prompt is known from an answer. */
#include "run/runner/runner.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "run/runner/read_report.h"

/* Each look costs a system call, which must not count against a program that reads a lot. */
enum { MOST_READS_WATCHED = 20000, MOST_SITES = 256, CALLERS = 3 };

/* The linker and libc define these. */
extern const char program_start[] __asm__("__executable_start"), code_end[] __asm__("etext");
extern const void *stack_end __asm__("__libc_stack_end");

struct frame {
    const struct frame *caller;
    uintptr_t returns_to;
};

static bool last_was_one_character;
static unsigned watched, site_count;
static uint32_t printed_before, sites[MOST_SITES], turns[MOST_SITES];

void cgrade_forget_reads(void)
{
    last_was_one_character = false;
    watched = site_count = printed_before = 0;
}

/* The callers count too, since one helper may do the reading for every prompt. Optimised code
 * keeps no chain of frames, so a link is followed only while it leads up the stack. */
static uint32_t site_of(const struct frame *frame)
{
    uint32_t site = 0;

    for (int depth = 0; depth < CALLERS; depth++) {
        uintptr_t caller = (uintptr_t)frame->caller;

        if (frame->returns_to < (uintptr_t)program_start || frame->returns_to > (uintptr_t)code_end)
            break;
        site = site * 1000003 + (uint32_t)(frame->returns_to - (uintptr_t)program_start);
        if (caller <= (uintptr_t)frame || caller >= (uintptr_t)stack_end || caller % sizeof caller)
            break;
        frame = frame->caller;
    }
    return site;
}

static uint32_t take_turn(uint32_t site)
{
    unsigned i = 0;

    while (i < site_count && sites[i] != site)
        i++;
    if (i == MOST_SITES)
        return 1;
    if (i == site_count) {
        sites[site_count++] = site;
        turns[i] = 0;
    }
    return turns[i]++;
}

static void report_read(const FILE *stream, bool one_character, const struct frame *stand_in)
{
    if (cgrade_prompt_fd < 0 || stream != stdin || watched == MOST_READS_WATCHED)
        return;
    /* A terminal would not wait in the middle of a line that is taken a character at a time. */
    bool goes_on = one_character && last_was_one_character &&
                   stream->_IO_read_ptr > stream->_IO_read_base && stream->_IO_read_ptr[-1] != '\n';
    uint32_t site = site_of(stand_in);
    struct read_report report = {printed_before, site, take_turn(site)};
    int saved_errno = errno;

    last_was_one_character = one_character;
    if (!goes_on && ++watched == MOST_READS_WATCHED)
        report.printed = READS_UNWATCHED;
    else if (!goes_on)
        report.printed =
            (uint32_t)((size_t)syscall(SYS_lseek, STDOUT_FILENO, 0, SEEK_CUR) + __fpending(stdout));
    if (report.turn == 0 || report.printed != printed_before)
        syscall(SYS_write, cgrade_prompt_fd, &report, sizeof report);
    printed_before = report.printed;
    errno = saved_errno;
}

#define NOTE_READ(stream, one_character)                                                           \
    report_read(stream, one_character, __builtin_frame_address(0))

static bool scans_one_character(const char *format)
{
    return format && format[0] == '%' && format[1] == 'c' && !format[2];
}

/* glibc has a scanf for each standard. The newest may be missing, but then so are its callers. */
#define SCANNERS(prefix)                                                                           \
    int prefix##real_vfscanf(FILE *, const char *, va_list) __asm__(#prefix "vfscanf")             \
        __attribute__((weak));                                                                     \
    int cgrade_##prefix##scanf(const char *format, ...);                                           \
    int cgrade_##prefix##fscanf(FILE *stream, const char *format, ...);                            \
    int cgrade_##prefix##scanf(const char *format, ...)                                            \
    {                                                                                              \
        SCAN(prefix, stdin);                                                                       \
    }                                                                                              \
    int cgrade_##prefix##fscanf(FILE *stream, const char *format, ...)                             \
    {                                                                                              \
        SCAN(prefix, stream);                                                                      \
    }
#define SCAN(prefix, from)                                                                         \
    va_list places;                                                                                \
    NOTE_READ(from, scans_one_character(format));                                                  \
    va_start(places, format);                                                                      \
    int count = prefix##real_vfscanf(from, format, places);                                        \
    va_end(places);                                                                                \
    return count

SCANNERS()
SCANNERS(__isoc99_)
SCANNERS(__isoc23_)

int cgrade_getchar(void);
int cgrade_getc(FILE *stream);
int cgrade_fgetc(FILE *stream) __attribute__((alias("cgrade_getc")));
char *cgrade_fgets(char *line, int size, FILE *stream);
char *cgrade_gets(char *line);
ssize_t cgrade_getline(char **line, size_t *size, FILE *stream);
/* By this name the linker does not warn of every program. */
char *_IO_gets(char *line);

int cgrade_getchar(void)
{
    NOTE_READ(stdin, true);
    return getchar();
}

int cgrade_getc(FILE *stream)
{
    NOTE_READ(stream, true);
    return getc(stream);
}

char *cgrade_fgets(char *line, int size, FILE *stream)
{
    NOTE_READ(stream, false);
    return fgets(line, size, stream);
}

char *cgrade_gets(char *line)
{
    NOTE_READ(stdin, false);
    return _IO_gets(line);
}

ssize_t cgrade_getline(char **line, size_t *size, FILE *stream)
{
    NOTE_READ(stream, false);
    return getline(line, size, stream);
}
